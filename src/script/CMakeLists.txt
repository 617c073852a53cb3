find_package(ICU REQUIRED COMPONENTS uc i18n)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(mqport_script STATIC ${sources})
mqport_configure(mqport_script)
mqport_optimise_lightly(mqport_script)
target_include_directories(mqport_script PUBLIC include PRIVATE . ${PROJECT_BINARY_DIR}/idl/generated)
target_link_libraries(mqport_script PRIVATE
    mqport mqport_admin_headers mqport_comkit_headers mqport_terminal Boost::headers fmt::fmt-header-only ICU::uc ICU::i18n)
