#include "driver.hpp"

int main(int argc, char** argv) { return mqport::compiler::drive(argc, argv, MQPORT_IS_CPP_DRIVER); }
