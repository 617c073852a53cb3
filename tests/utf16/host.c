/* Loads each argument with RTLD_GLOBAL, in order, and runs the checks of the last. */
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char** arguments) {
    void* library = NULL;
    for (int i = 1; i < count; ++i) {
        library = dlopen(arguments[i], RTLD_NOW | RTLD_GLOBAL);
        if (library == NULL) {
            fprintf(stderr, "%s\n", dlerror());
            return 1;
        }
    }
    void (*run_checks)(void) = (void (*)(void))dlsym(library, "run_checks");
    if (run_checks == NULL) return 1;
    run_checks();
    return 0;
}
