// libmqrt.dll.so: the C API for callers whose text is UTF-16. src/capi/caller_text.hpp does the work.
#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <tuple>

#include "capi/utf16_functions.hpp"

namespace {

template <class Function>
struct Signature;

template <class Returned, class... Parameters>
struct Signature<Returned(Parameters...) noexcept> {
    using Result = Returned;
    template <std::size_t index>
    using Parameter = std::tuple_element_t<index, std::tuple<Parameters...>>;
};

}  // namespace

// A wrong count conflicts with the function's declaration, so it does not compile.
#define MQPORT_PARAMETER(z, index, name) Signature<decltype(name)>::Parameter<index> argument##index
#define MQPORT_FORWARDER(name, count)                                                 \
    extern "C" Signature<decltype(name)>::Result name(                                \
        BOOST_PP_ENUM(count, MQPORT_PARAMETER, name)) noexcept {                      \
        return mqport_utf16_functions()->name(BOOST_PP_ENUM_PARAMS(count, argument)); \
    }
MQPORT_UTF16_FUNCTIONS(MQPORT_FORWARDER)
