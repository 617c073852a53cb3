#define COBJMACROS
#include <mqoai.h>
#include <stdio.h>

int main(void) {
    IMSMQMessage4* message = NULL;
    LONG priority = -1;
    CoInitialize(NULL);
    HRESULT result =
        CoCreateInstance(&CLSID_MSMQMessage, NULL, CLSCTX_ALL, &IID_IMSMQMessage4, (void**)&message);
    if (SUCCEEDED(result)) {
        result = IMSMQMessage4_get_Priority(message, &priority);
        IMSMQMessage4_Release(message);
    }
    printf("0x%08X, Priority %d\n", (unsigned)result, (int)priority);
    return result == MQ_OK && priority == DEFAULT_M_PRIORITY ? 0 : 1;
}
