#pragma once

#include <optional>
#include <string>

// The units that files spell out, in any letter case. Each function gives nothing for others.
namespace cudaflow::bridge::units {

/// What a vertical axis measures: a length or a pressure.
struct Level {
  /// In metres or pascals.
  double Size;
  bool IsPressure;
};

/// A length or a pressure for each unit of time.
struct Rate {
  Level Change;
  double Seconds;
};

std::optional<Level> LevelIn(const std::string& text);
std::optional<Rate> RateIn(const std::string& text);
/// It takes "hours since 2000-01-01" too.
std::optional<double> SecondsIn(const std::string& text);
/// Whether they are CF's degrees of this direction, 'e' or 'n'.
bool AreDegreesTowards(const std::string& text, char direction);

} // namespace cudaflow::bridge::units
