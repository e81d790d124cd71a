import Mnk.Game

/-! A *window* is K cells in a row. A list of all windows stands for the geometry of the board. -/

structure Window where
  cells : List Nat
  /-- Under `exact`, the cells that touch its ends. -/
  ends : List Nat
  deriving Inhabited

def Window.IsLine (window : Window) (owns : Nat → Prop) : Prop :=
  (∀ cell ∈ window.cells, owns cell) ∧ ∀ cell ∈ window.ends, ¬owns cell

namespace Rules
variable (rules : Rules)

/-- The window that begins on a cell, if it fits. -/
def window (row col down right : Int) : Option Window :=
  let along (steps : Int) := rules.cell (row + steps * down) (col + steps * right)
  let cells := (List.range rules.k).filterMap fun steps : Nat => along steps
  if ∀ steps : Nat, steps < rules.k → (along steps).isSome then
    some {
      cells := (List.range rules.area).filter (· ∈ cells)
      ends := if rules.isExact then [-1, (rules.k : Int)].filterMap along else [] }
  else none

def windows : List Window :=
  (List.range rules.rows).flatMap fun row : Nat =>
    (List.range rules.cols).flatMap fun col : Nat =>
      directions.filterMap fun (down, right) => rules.window row col down right

variable {rules} {window : Window}

theorem cell_lt {row col cell} (found : rules.cell row col = some cell) : cell < rules.area := by
  have := @Nat.mul_le_mul_right (row.toNat + 1) rules.rows rules.cols
  grind [Rules.cell, area]

theorem windows_shape (member : window ∈ rules.windows) :
    window.cells.Nodup ∧ window.cells.length ≤ rules.k ∧
      ∀ cell, cell ∈ window.cells ∨ cell ∈ window.ends → cell < rules.area := by
  simp only [windows, List.mem_flatMap, List.mem_filterMap, Rules.window,
    Option.ite_none_right_eq_some, Option.some.injEq] at member
  obtain ⟨row, -, col, -, step, -, -, rfl⟩ := member
  have distinct (p : Nat → Bool) : ((List.range rules.area).filter p).Nodup :=
    List.nodup_range.filter p
  refine ⟨distinct _, ?_, by have := @cell_lt rules; grind⟩
  apply Nat.le_trans ((distinct _).length_le_of_subset (l₂ := (List.range rules.k).filterMap
    fun steps : Nat => rules.cell (row + steps * step.1) (col + steps * step.2)) (by grind))
  exact Nat.le_trans (List.length_filterMap_le ..) (by simp)

theorem isLine_iff {row col down right} {owns : Nat → Prop} :
    (∃ window, rules.window row col down right = some window ∧ window.IsLine owns) ↔
      let has (steps : Int) :=
        ∃ cell, rules.cell (row + steps * down) (col + steps * right) = some cell ∧ owns cell
      (∀ steps : Nat, steps < rules.k → has steps) ∧
          (rules.isExact → ¬has (-1) ∧ ¬has rules.k) := by
  have := @cell_lt rules
  simp only [Rules.window, Option.ite_none_right_eq_some, Option.some.injEq, and_assoc,
    exists_and_left, exists_eq_left', Window.IsLine, Option.isSome_iff_exists]
  rw [← and_assoc]
  apply and_congr
  · simp only [List.mem_filter, List.mem_filterMap, List.mem_range, decide_eq_true_eq]
    constructor
    · intro ⟨fits, owned⟩ steps near
      have ⟨cell, found⟩ := fits steps near
      exact ⟨cell, found, owned cell ⟨this found, steps, near, found⟩⟩
    · grind
  · cases rules.isExact <;> simp [or_imp, forall_and]

theorem hasLine_iff {board player} (positive : 0 < rules.k) :
    HasLine rules board player ↔ ∃ window ∈ rules.windows, window.IsLine
    (board · = some player) := by
  simp only [windows, List.mem_flatMap, List.mem_filterMap, List.mem_range]
  constructor
  · intro ⟨row, col, down, right, direction, line⟩
    have ⟨window, fits, isLine⟩ := isLine_iff.2 line
    have ⟨cell, found, _⟩ := line.1 0 positive
    have inside : 0 ≤ row ∧ row < rules.rows ∧ 0 ≤ col ∧ col < rules.cols := by grind [Rules.cell]
    refine ⟨window, ⟨row.toNat, by omega, col.toNat, by omega, _, direction, ?_⟩, isLine⟩
    rwa [Int.toNat_of_nonneg inside.1, Int.toNat_of_nonneg inside.2.2.1]
  · intro ⟨window, ⟨row, _, col, _, (down, right), direction, fits⟩, isLine⟩
    exact ⟨row, col, down, right, direction, isLine_iff.1 ⟨window, fits, isLine⟩⟩

end Rules
