#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "lsp/message.h"
#include "lsp/workspace.h"

namespace checkdocs::lsp {

// The editor: what it can do, and what it has been told.
class Client {
 public:
  explicit Client(int descriptor) : descriptor_(descriptor) {}

  void learn(const Json& capabilities);
  // Whether it asks for the diagnostics of open documents, and can be told to ask again. Others are sent them.
  bool pulls() const { return pulls_; }

  void reply(const Json& id, Json result) const;
  void refuse(const Json& id, Code code, std::string_view why) const;
  void show_error(std::string_view text) const;
  void log_error(std::string_view text) const;

  // These send only what is news: other diagnostics, or another version of an open document.
  void publish(const Workspace& workspace, const std::string& path, Json diagnostics);
  void publish_all(const Workspace& workspace, std::map<std::string, Json> diagnostics);
  void note_pulled(const std::string& path, const Json& diagnostics);

  // Reports are dropped outside `begin` and `end`, and by a client that cannot show them.
  void begin_progress();
  void report_progress(std::string_view step, size_t done, size_t total) const;
  void end_progress();

 private:
  struct Published {  // NOLINT(bugprone-exception-escape): a null Json allocates nothing
    std::string uri;
    Json version;
    Json diagnostics;
  };

  void send(Json message) const;
  void notify(std::string_view method, Json params) const;
  void ask(std::string_view method, Json params);

  int descriptor_;
  int64_t last_id_ = 0;
  bool pulls_ = false;
  bool shows_progress_ = false;
  std::string progress_token_;
  std::map<std::string, Published> published_;
  std::map<std::string, Json> pulled_;
};

}  // namespace checkdocs::lsp
