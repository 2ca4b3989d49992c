#include "Bridge/Units.h"

#include <vtksys/RegularExpression.hxx>
#include <vtksys/SystemTools.hxx>

#include <initializer_list>
#include <utility>

namespace cudaflow::bridge::units {
namespace {

/// Each name has a space on both sides.
using Table = std::initializer_list<std::pair<const char*, double>>;

std::string Normalize(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  const std::string trimmed =
      first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
  return vtksys::SystemTools::LowerCase(trimmed);
}

std::optional<double> Find(const std::string& word, const Table& table) {
  const bool isPlural = word.size() > 3 && word.back() == 's';
  for (const std::string& spelling : {word, word.substr(0, word.size() - (isPlural ? 1 : 0))}) {
    for (const auto& [names, size] : table) {
      if (std::string(names).find(' ' + spelling + ' ') != std::string::npos) {
        return size;
      }
    }
  }
  return {};
}

} // namespace

std::optional<Level> LevelIn(const std::string& text) {
  const std::string word = Normalize(text);
  if (const auto metres = Find(word, {{" m meter metre gpm ", 1},
                                      {" km kilometer kilometre ", 1e3},
                                      {" cm centimeter centimetre ", 1e-2},
                                      {" mm millimeter millimetre ", 1e-3},
                                      {" ft foot feet ", 0.3048},
                                      {" mi mile ", 1609.344},
                                      {" nmi ", 1852}})) {
    return Level{*metres, false};
  }
  const auto pascals = Find(word, {{" pa pascal ", 1},
                                   {" hpa hectopascal mb mbar millibar ", 100},
                                   {" kpa ", 1e3},
                                   {" bar ", 1e5}});
  return pascals ? std::optional(Level{*pascals, true}) : std::nullopt;
}

std::optional<double> SecondsIn(const std::string& text) {
  const std::string whole = Normalize(text);
  return Find(whole.substr(0, whole.find(' ')), {{" s sec second ", 1},
                                                 {" ms millisecond ", 1e-3},
                                                 {" microsecond ", 1e-6},
                                                 {" ns nanosecond ", 1e-9},
                                                 {" min minute ", 60},
                                                 {" h hr hrs hour ", 3600},
                                                 {" d day ", 86400},
                                                 {" week ", 604800}});
}

std::optional<Rate> RateIn(const std::string& text) {
  std::string whole = Normalize(text);
  if (const auto metres =
          Find(whole, {{" kt kts kn knot ", 1852}, {" mph ", 1609.344}, {" kph kmh ", 1e3}})) {
    return Rate{{*metres, false}, 3600};
  }
  vtksys::SystemTools::ReplaceString(whole, "⁻¹", "-1");
  for (const char* form :
       {"^([a-z]+) */ *([a-z]+)$", "^([a-z]+) +per +([a-z]+)$",
        "^([a-z]+)[ .*]+([a-z]+)[*^({]*-1[)}]?$", "^([a-z]*m)(s)[*^({]*-1[)}]?$"}) {
    if (vtksys::RegularExpression parts(form); parts.find(whole)) {
      const std::optional<Level> change = LevelIn(parts.match(1));
      const std::optional<double> seconds = SecondsIn(parts.match(2));
      return change && seconds ? std::optional(Rate{*change, *seconds}) : std::nullopt;
    }
  }
  return {};
}

bool AreDegreesTowards(const std::string& text, char direction) {
  if (text.empty()) { // as in most updates, which then compile no expression
    return false;
  }
  vtksys::RegularExpression form(direction == 'e' ? "^deg(rees?)?[ _]?e(ast)?$"
                                                  : "^deg(rees?)?[ _]?n(orth)?$");
  return form.find(Normalize(text));
}

} // namespace cudaflow::bridge::units
