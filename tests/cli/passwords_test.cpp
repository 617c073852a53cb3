// A store's address may be typed in the wrong place, and errors end up in logs.
#include <sstream>

#include "cli/shell.hpp"
#include "engine/passwords.hpp"

namespace cli_test {

TEST_CASE("A password is hidden, and nothing else is", "[storeless]") {
    using mqport::engine::without_passwords;
    for (const auto& [text, shown] : std::vector<std::pair<std::string, std::string>>{
             {"postgresql://u:pw@h:5432/db", "postgresql://u:***@h:5432/db"},
             {"postgres://u:p@w/x@h/db and a://:b@c", "postgres://u:***@h/db and a://:***@c"},
             {"postgresql://u:12/34@h", "postgresql://u:***@h"},
             {"postgresql://u:two words@h", "postgresql://u:***@h"},
             {"postgresql://u@azure:pw@h", "postgresql://u@azure:***@h"},
             {"postgresql:/u:pw@h", "postgresql:/u:***@h"},
             {"postgresql//u:pw@h", "postgresql//u:***@h"},
             {"postgresql://u:cut", "postgresql://u:***"},
             {"postgresql://h:1/db?sslpassword=pw&x=y", "postgresql://h:1/db?sslpassword=***"},
             {"host=h PassWord = 'p w' user=u", "host=h PassWord =***"}}) {
        CHECK(without_passwords(text) == shown);
        const std::string sentence = '"' + shown + "\" is wrong. Try again.";
        CHECK(without_passwords(sentence) == sentence);
    }
    for (const std::string text :
         {"", ":/", "password", "password=", "DIRECT=HTTP://host:80/msmq/q", "postgresql://u@[::1]:5432/db",
          "\"postgresql://h:5432/db\" refused: me@h", "/srv//run:a/store", "the password is wrong"})
        CHECK(without_passwords(text) == text);
}

TEST_CASE("No mistake on the command line shows a password", "[storeless]") {
    const Shell shell;
    shell.ok({"create", "q"});
    // The hosts are sockets in a folder that does not exist.
    const std::string address = GENERATE(
        as<std::string>{},
        "postgresql://me:sesame,sesame@sesame;sesame\\sesame" + std::string(200, 'x') + "@/db?host=/none",
        "host=/none Password = 'sesame sesame'");
    for (const char* line : {"?",
                             "? list",
                             "MQPORT_STORE=? list",
                             "list ?",
                             "list --stor=?",
                             "list --store ?",
                             "list --store x?",
                             "create ?",
                             "create-list q ?",
                             "delete ?",
                             "status ?",
                             "status DIRECT=?",
                             "status FormatName:?",
                             "send ? a",
                             "send q a --admin-queue ?",
                             "send q a --ack ?",
                             "send q --file ?",
                             "receive q --timeout ?",
                             "import q ?",
                             "config ?",
                             "config quota ?",
                             "config aliases ?",
                             "config computer-name ?",
                             "explain ?",
                             "serve --listen ?",
                             "serve --peer ?",
                             "run ?",
                             "run --encoding ? -e x",
                             "run -e CreateObject(\"?\")"}) {
        Words words;
        std::istringstream split{line};
        for (std::string word; split >> word; words.push_back(word)) {
            if (const std::size_t mark = word.find('?'); mark != std::string::npos)
                word.replace(mark, 1, address);
        }
        const Outcome outcome = shell.run(words);
        CAPTURE(words, outcome.output, outcome.errors);
        CHECK(outcome.status != 0);
        CHECK((outcome.output + outcome.errors).find("sesame") == std::string::npos);
    }
    CHECK(shell.ok({"list"}).find("sesame") == std::string::npos);
}

TEST_CASE("The library's own error text has no password", "[storeless]") {
    const std::string text = Shell{}.ok({"run", "-e", "On Error Resume Next", "-e",
                                         R"(Set info = CreateObject("MSMQ.MSMQQueueInfo"))", "-e",
                                         R"(info.PathName = "postgresql://me:sesame@h/db" : info.Create)",
                                         "-e", "WScript.Echo Err.Description"});
    check_contains(text, "postgresql://me:***@h/db");
}

TEST_CASE("A store's address is not a queue's name, but a queue that has one can be removed", "[storeless]") {
    const Shell shell;
    const std::string path = R"(.\private$\postgresql://me:sesame@h/db)";
    for (const std::string& name :
         Words{"postgresql://me:sesame@h/db", "postgres://h/db", "password=sesame", path})
        shell.fails(2, "--store", {"create", name});

    shell.ok({"run", "-e", R"(Set info = CreateObject("MSMQ.MSMQQueueInfo"))", "-e",
              "info.PathName = \"" + path + "\" : info.Create"});
    shell.ok({"delete", path});
}

}  // namespace cli_test
