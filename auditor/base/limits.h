#pragma once

#include <cstddef>

// Input beyond these is skipped, and named in the report. They count work, never time, so that results repeat.
namespace checkdocs::limits {

inline constexpr size_t file_bytes = size_t{64} << 20;  // a larger one is not even read
inline constexpr size_t doc_bytes = size_t{8} << 20;
inline constexpr size_t source_bytes = size_t{4} << 20;
inline constexpr size_t nesting = 256;
inline constexpr size_t table_columns = 200;

}  // namespace checkdocs::limits
