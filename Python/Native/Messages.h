#pragma once

#include <nlohmann/json.hpp>

#include <cmath>
#include <string>

// Python and this library speak JSON. Arrays never travel in it, only their addresses.

namespace cudaflow::python {

using Json = nlohmann::json;

/// JSON has no NaN or infinity, so they go as {"float": "nan"}.
inline Json Decode(const char* text) {
  return Json::parse(text, [](int /*depth*/, Json::parse_event_t event, Json& parsed) {
    if (event == Json::parse_event_t::object_end && parsed.contains("float")) {
      parsed = std::stod(parsed["float"].get<std::string>());
    }
    return true;
  });
}

inline void SpellOutNonFinite(Json& value) {
  if (value.is_structured()) {
    std::for_each(value.begin(), value.end(), SpellOutNonFinite);
  } else if (value.is_number_float() && !std::isfinite(value.get<double>())) {
    value = {{"float", std::to_string(value.get<double>())}};
  }
}

inline std::string Encode(Json value) {
  SpellOutNonFinite(value);
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// An entry that may be left out, and is then null.
inline const Json& Optional(const Json& object, const char* key) {
  static const Json null;
  return object.contains(key) ? object[key] : null;
}

inline std::uintptr_t AddressOf(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

template <class T>
T* PointerIn(const Json& address) {
  return reinterpret_cast<T*>(address.get<std::uintptr_t>()); // NOLINT(performance-no-int-to-ptr)
}

} // namespace cudaflow::python
