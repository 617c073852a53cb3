# Replaces operator new in each suite that lists it under USES.
add_library(mqport_failing_allocation OBJECT failing_allocation.cpp)
mqport_configure(mqport_failing_allocation)
