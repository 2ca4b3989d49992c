#pragma once

#include "Messages.h"

#include <vtkObject.h>

#include <functional>
#include <map>

// The public methods of our VTK classes, by name. Python/generate.py lists them.

namespace cudaflow::python {

using Method = std::function<Json(vtkObject* object, const Json& arguments)>;

struct ClassTable {
  std::function<vtkObject*()> New;
  std::map<std::string, Method> Methods;
};

const std::map<std::string, ClassTable>& Classes();

/// Python's numbers stand for truth values, and None for an empty text.
template <class T>
auto ArgumentAs(const Json& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value != false && value != 0;
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, const char*>) {
    return value.is_null() ? std::string() : value.get<std::string>();
  } else {
    return value.is_boolean() ? static_cast<T>(value.get<bool>()) : value.get<T>();
  }
}

template <class T, class Value>
T PassAs(const Value& value) {
  if constexpr (std::is_same_v<T, const char*>) {
    return value.c_str();
  } else {
    return value;
  }
}

inline void RequireArguments(const Json& arguments, std::size_t count) {
  if (arguments.size() != count) {
    throw std::invalid_argument("It takes " + std::to_string(count) + " values.");
  }
}

template <class Result, class... Arguments, class Call, std::size_t... I>
Json Invoke(const Call& call, const Json& arguments, std::index_sequence<I...> /*numbers*/) {
  RequireArguments(arguments, sizeof...(I));
  if constexpr (std::is_void_v<Result>) {
    call(PassAs<Arguments>(ArgumentAs<Arguments>(arguments[I]))...);
    return {};
  } else {
    return call(PassAs<Arguments>(ArgumentAs<Arguments>(arguments[I]))...);
  }
}

template <class Class, class Result, class... Arguments>
Method Bind(Result (Class::*method)(Arguments...)) {
  return [method](vtkObject* object, const Json& arguments) {
    const auto call = [&](auto... values) {
      return (static_cast<Class*>(object)->*method)(values...);
    };
    return Invoke<Result, Arguments...>(call, arguments, std::index_sequence_for<Arguments...>());
  };
}

template <class Result, class... Arguments>
Method Bind(Result (*function)(Arguments...)) {
  return [function](vtkObject* /*object*/, const Json& arguments) {
    return Invoke<Result, Arguments...>(function, arguments,
                                        std::index_sequence_for<Arguments...>());
  };
}

template <class Class, class T>
Method BindVector(void (Class::*set)(const T*), std::size_t size) {
  return [set, size](vtkObject* object, const Json& arguments) {
    RequireArguments(arguments, size);
    (static_cast<Class*>(object)->*set)(arguments.get<std::vector<T>>().data());
    return Json();
  };
}

template <class Class, class T>
Method BindVector(T* (Class::*get)(), std::size_t size) {
  return [get, size](vtkObject* object, const Json& /*arguments*/) {
    const T* values = (static_cast<Class*>(object)->*get)();
    return Json(std::vector(values, values + size));
  };
}

} // namespace cudaflow::python
