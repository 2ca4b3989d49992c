#pragma once

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

#include <cstdint>
#include <memory>

// Who keeps what alive across the border. Python numbers what it holds for us with tokens, from 1.
// Nothing here calls into Python, so any thread may drop anything at any time.

namespace cudaflow::python {

using Token = std::uint64_t;

/// An owner for a Mirror. When it goes, the token is released.
std::shared_ptr<const void> Borrow(Token token);
/// 0 unless the owner came from Borrow.
Token TokenOf(const std::shared_ptr<const void>& owner);

/// The Mirror::Original that stands for one of Python's objects. It is modified when `version`
/// changes, and lasts until it is forgotten.
vtkSmartPointer<vtkObject> OriginalFor(Token token, std::int64_t version);
/// Drops an original, and with it the GPU's copies.
void Forget(Token token);

/// One that Python need no longer hold, or 0.
Token NextReleased();

/// Keeps an output's memory until it is freed. The array becomes the token's original, so that its
/// GPU copy is found when it comes back as an input.
void Lend(vtkDataArray* array, Token token, std::int64_t version);
/// Also takes null and memory from malloc, as VTK hands both to an array's free function.
void Free(void* memory);

} // namespace cudaflow::python
