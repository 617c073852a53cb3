mqport_add_suite(engine
    SOURCES
        codec_test.cpp large_jobs_test.cpp link_test.cpp machine_test.cpp maintenance_test.cpp names_test.cpp network.cpp
        queues_test.cpp restore_simulation.cpp simulation.cpp simulation_test.cpp
    USES mqport_engine mqport_store mqport_transfer)
# The codec, its records and the copying of a store are private to their layers.
target_include_directories(engine_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/engine ${PROJECT_SOURCE_DIR}/src/store)
