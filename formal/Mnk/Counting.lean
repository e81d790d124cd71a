/-! How the counts of a list's members compare. -/

namespace List
variable {cells : List Nat} {p q r : Nat → Bool}

theorem countP_le_add (covered : ∀ c ∈ cells, p c → q c ∨ r c) :
    cells.countP p ≤ cells.countP q + cells.countP r := by
  induction cells <;> grind

theorem countP_lt {cell} (member : cell ∈ cells) (fewer : ∀ c ∈ cells, p c → q c)
    (lost : q cell ∧ ¬p cell) : cells.countP p < cells.countP q := by
  induction cells with
  | nil => grind
  | cons _ rest => have := countP_mono_left (l := rest) (p := p) (q := q); grind

/-- One cell adds at most one. -/
theorem countP_le_succ (distinct : cells.Nodup) (cell : Nat)
    (covered : ∀ c ∈ cells, p c → q c ∨ c = cell) :
    cells.countP p ≤ cells.countP q + if cell ∈ cells then 1 else 0 := by
  induction cells <;> grind

end List
