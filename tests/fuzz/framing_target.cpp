// What an editor sends, from the bytes on a descriptor to messages.
#include <sys/mman.h>
#include <unistd.h>

#include <functional>
#include <vector>

#include "base/strings.h"
#include "lsp/message.h"
#include "tests/fuzz/targets.h"

namespace checkdocs::fuzz {
namespace {

std::vector<lsp::Frame> read_back(const std::function<void(int)>& write_to) {
  const int descriptor = memfd_create("frames", 0);
  write_to(descriptor);
  lseek(descriptor, 0, SEEK_SET);
  std::vector<lsp::Frame> frames;
  lsp::FrameReader reader(descriptor);
  while (auto frame = reader.next()) frames.push_back(std::move(*frame));
  close(descriptor);
  return frames;
}

void check_edit(const lsp::Json& params) {
  try {
    const std::string& text = lsp::text_field(params, "text");
    const lsp::Range range = lsp::range_field(params, "range");
    for (const auto unit : {lsp::Unit::utf8, lsp::Unit::utf16, lsp::Unit::utf32}) {
      require(lsp::offset_of(text, range.start, unit) <= text.size(), "a position lies in its text");
    }
  } catch (const lsp::Refusal& refusal) {
    require(refusal.code == lsp::Code::invalid_params, "a missing field is refused as such");
  }
}

void check_message(const lsp::Frame& frame) {
  const lsp::Message message = lsp::parse_message(frame);
  require(frame.problem.empty() || message.kind == lsp::Message::Kind::malformed, "a refused frame is malformed");
  require(message.id.is_null() || message.id.is_string() || message.id.is_number(), "an id is a string or a number");
  require(!lsp::Json::array({message.id, message.method}).dump().empty(), "a reply can name its request");
  check_edit(message.params);
}

}  // namespace

void framing(std::string_view input) {
  const auto write_input = [&](int descriptor) {
    require(write(descriptor, input.data(), input.size()) == std::ssize(input), "the input can be written");
  };
  for (const lsp::Frame& frame : read_back(write_input)) {
    require(contains(input, frame.body), "a body is a part of the input");
    check_message(frame);
  }

  const auto frames = read_back([&](int descriptor) {
    lsp::write_frame(descriptor, input);
    lsp::write_frame(descriptor, "{}");
  });
  require(frames.size() == 2 && frames[0].body == input && frames[1].body == "{}", "frames are read as written");
  check_message(frames[0]);
}

}  // namespace checkdocs::fuzz
