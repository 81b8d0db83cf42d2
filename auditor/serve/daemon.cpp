#include "serve/daemon.h"

#include <csignal>
#include <thread>

#include "engine/live.h"
#include "serve/board.h"
#include "serve/http.h"

namespace checkdocs::serve {
namespace {

struct Closing {};

// Threads inherit the mask, so these signals reach only the one that waits for them.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

std::shared_ptr<const Edition> audit(const LiveEngine& engine) {
  Judged judged = engine.judge();
  return std::make_shared<const Edition>(std::move(judged.project), std::move(judged.report));
}

// Halfway through a checkout or an edit, the config may be unreadable. The last good audit stands until it mends.
void follow_changes(LiveEngine& engine, Board& board, const Announcements& announce) {
  auto last_good = board.newest().edition;
  std::string problem;
  while (board.await_change()) {
    try {
      engine.forget_disk();
      if (!engine.update() && problem.empty()) continue;
      last_good = audit(engine);
      problem.clear();
      board.post(last_good);
    } catch (const Closing&) {
      return;
    } catch (const std::exception& error) {
      if (problem == error.what()) continue;
      problem = error.what();
      announce.cannot_audit(problem);
      board.post(last_good->outdated_by(problem));
    }
  }
}

}  // namespace

void run_daemon(Request request, int port, const Announcements& announce) {
  const sigset_t stop_signals = block_stop_signals();
  Board board;
  HttpServer server(board, port);
  request.progress = [&](std::string_view /*step*/, size_t /*done*/, size_t /*total*/) {
    if (board.is_closed()) throw Closing();
  };
  LiveEngine engine(std::move(request), [&] { board.note_change(); });
  engine.update();
  board.post(audit(engine));
  server.start();
  announce.listening(server.url());

  const std::jthread auditor([&] { follow_changes(engine, board, announce); });
  int signal = 0;
  sigwait(&stop_signals, &signal);
  board.close();
}

}  // namespace checkdocs::serve
