// What a reference to an instance of a script's class points to.
#pragma once

#include <list>

#include "runtime/host_object.hpp"
#include "runtime/variables.hpp"

namespace mqport::script {

class Interpreter;

/// The interpreter owns the fields, and uses them directly. Everything else goes through IDispatch.
class Instance final : public HostObject {
public:
    Instance(Interpreter& interpreter, std::list<Frame>::iterator fields);
    ~Instance() override;

    [[nodiscard]] Frame& fields() const noexcept { return *fields_; }
    /// For one that outlives the interpreter. It then has no members.
    void abandon() noexcept { interpreter_ = nullptr; }

private:
    [[nodiscard]] const Signature* signature(std::size_t member) const noexcept override;
    Value call(std::size_t member, Args arguments) override;
    bool assign(std::size_t member, Args arguments, const Value& value) override;
    [[nodiscard]] Variable& offered(std::size_t member) const;

    Interpreter* interpreter_;
    std::list<Frame>::iterator fields_;
};

}  // namespace mqport::script
