/-! The first values of a function, computed once. -/

structure Table {α} (function : Nat → α) where
  values : Array α
  agrees : ∀ place (within : place < values.size), values[place] = function place

namespace Table
variable {α : Type} {function : Nat → α}

def upTo (size : Nat) : Table function := ⟨Array.ofFn (n := size) (function ·), by simp⟩

@[macro_inline]
def get (table : Table function) (place : Nat) : α :=
  if within : place < table.values.size then table.values[place] else function place

@[simp, grind =] theorem get_eq {table : Table function} {place} :
    table.get place = function place := by
  simp [get, table.agrees]

end Table
