/* Builds and passes only through the wrapper, which finds this header and gives `long` 32 bits. */
#include <StdLib.H>

int main(void) { return sizeof(long) == 4 ? EXIT_SUCCESS : EXIT_FAILURE; }
