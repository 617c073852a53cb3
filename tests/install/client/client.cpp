#include <mqoai.h>
// After mqoai.h, to show that the smart pointers do not depend on the order.
#include <comdef.h>

#include <iostream>
#include <mqport/hresult.hpp>

int main() {
    CoInitialize(nullptr);
    IMSMQMessage4Ptr message;
    long seconds = 0;
    HRESULT result = message.CreateInstance(__uuidof(MSMQMessage));
    if (SUCCEEDED(result)) result = message->get_MaxTimeToReceive(&seconds);
    std::cout << mqport::hresult_name(result) << ", MaxTimeToReceive " << seconds << '\n';
    return result == S_OK && seconds == INFINITE ? 0 : 1;
}
