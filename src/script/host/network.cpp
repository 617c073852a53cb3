// WScript.Network.
#include "host/host.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

class Network final : public TableObject<Network> {
public:
    explicit Network(Host& host)
        : TableObject{{.name = "WshNetwork",
                       .left_out =
                           "EnumNetworkDrives MapNetworkDrive RemoveNetworkDrive UserDomain UserName"}},
          host_{host} {}

    static Members members() {
        static constexpr Member<Network> table[] = {
            {"ComputerName", "", [](Network& n, Args) { return n.host_.computer_name(); }},
        };
        return table;
    }

private:
    Host& host_;
};

}  // namespace

Value make_network(Host& host) { return make_object<Network>(host); }

}  // namespace mqport::script
