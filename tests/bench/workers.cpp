#include "workers.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <memory>

namespace bench {
namespace {

class Process {
public:
    explicit Process(const std::function<Figures()>& work) {
        std::array<int, 2> ends{};
        require_call(pipe2(ends.data(), O_CLOEXEC) == 0, "pipe2");
        id_ = fork();
        require_call(id_ >= 0, "fork");
        if (id_ == 0) _exit(run_child(work, ends[1]));
        close(ends[1]);
        results_ = ends[0];
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        close(results_);
        if (id_ == 0) return;
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    Figures finish() {
        Figures figures;
        for (double figure = 0; read(results_, &figure, sizeof figure) == sizeof figure;)
            figures.push_back(figure);
        int status = 0;
        require_call(waitpid(id_, &status, 0) == id_, "waitpid");
        id_ = 0;
        if (WIFSIGNALED(status))
            throw std::runtime_error{"a process ended by signal " + std::to_string(WTERMSIG(status))};
        require(WEXITSTATUS(status) == 0, "a process failed");
        return figures;
    }

private:
    static int run_child(const std::function<Figures()>& work, int results) noexcept {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        try {
            for (const double figure : work())
                require_call(write(results, &figure, sizeof figure) == sizeof figure, "write");
            return 0;
        } catch (const std::exception& error) {
            std::fprintf(stderr, "%s\n", error.what());
            return 1;
        }
    }

    pid_t id_ = 0;
    int results_ = -1;
};

}  // namespace

std::future<Figures> start(Apart apart, const std::function<Figures()>& work) {
    if (apart == Apart::threads) return std::async(std::launch::async, work);
    return std::async(std::launch::deferred,
                      [process = std::make_unique<Process>(work)] { return process->finish(); });
}

Semaphore::Semaphore(unsigned count)
    : semaphore_{static_cast<sem_t*>(
          mmap(nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))} {
    require_call(semaphore_ != MAP_FAILED, "mmap");
    require_call(sem_init(semaphore_, 1, count) == 0, "sem_init");
}

Semaphore::~Semaphore() {
    sem_destroy(semaphore_);
    munmap(semaphore_, sizeof(sem_t));
}

void Semaphore::release(int count) {
    for (int i = 0; i < count; ++i) require_call(sem_post(semaphore_) == 0, "sem_post");
}

void Semaphore::acquire(int count) {
    const timespec limit{std::time(nullptr) + patience.count(), 0};
    for (int i = 0; i < count; ++i)
        require_call(sem_timedwait(semaphore_, &limit) == 0, "waiting for another worker");
}

bool Semaphore::try_acquire() { return sem_trywait(semaphore_) == 0; }

}  // namespace bench
