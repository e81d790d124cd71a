import Mnk.Bits
import Mnk.Cells
import Mnk.Checked
import Mnk.Table
import Mnk.Windows

/-!
The windows of a game by their numbers, and *bounds* on them.

A bound says that something is at most `n` in window `w`. It is the bit `n * count + w`, so one
operation on large numbers changes the bounds of all windows. A *mask* has every bound of some
windows.
-/

/-- The mask of one window. -/
def boundsOf (k count w : Nat) : Bits :=
  if w < count then .ofList ((List.range (k + 1)).map (· * count + w)) else ∅

def Bits.unionOf (sets : Nat → Bits) (places : List Nat) : Bits := places.foldr (sets · ∪ ·) ∅

@[simp, grind =] theorem Bits.mem_unionOf {sets places n} :
    n ∈ unionOf sets places ↔ ∃ place ∈ places, n ∈ sets place := by
  induction places <;> simp_all [unionOf]

def maskWhere (k : Nat) (windows : Array Window) (wanted : Window → Bool) : Bits :=
  .unionOf (boundsOf k windows.size) ((List.range windows.size).filter (wanted windows[·]!))

structure Grid where
  rules : Rules
  positive : 0 < rules.k
  windows : Array Window
  windows_eq : windows = rules.windows.toArray
  cells : Cells
  cells_eq : cells = .ofList (List.range rules.area)
  maskOf : Table (boundsOf rules.k windows.size)
  /-- For each cell, the windows that hold it: by their numbers, and as a mask. -/
  holding : Table fun cell => (List.range windows.size).filter (cell ∈ windows[·]!.cells)
  through : Table fun cell => maskWhere rules.k windows (cell ∈ ·.cells)
  everywhere : Bits
  everywhere_eq : everywhere = maskWhere rules.k windows fun _ => true
  /-- The bounds that are below 0, 1 and 2. -/
  below : Table fun n => Bits.ofList (List.range (n * windows.size))

namespace Grid

def of (rules : Rules) (positive : 0 < rules.k) : Grid :=
  let windows := rules.windows.toArray
  { rules, positive, windows, windows_eq := rfl
    cells := _, cells_eq := rfl
    maskOf := .upTo windows.size
    holding := .upTo rules.area
    through := .upTo rules.area
    everywhere := _, everywhere_eq := rfl
    below := .upTo 3 }

variable (grid : Grid)

abbrev area : Nat := grid.rules.area
abbrev count : Nat := grid.windows.size
@[inline] def window (w : Nat) : Window := grid.windows[w]!

def Has (bounds : Bits) (n w : Nat) : Prop :=
  n ≤ grid.rules.k ∧ w < grid.count ∧ n * grid.count + w ∈ bounds

def mask (windows : List Nat) : Bits := .unionOf (grid.maskOf.get ·) windows

/-- Adds, in the windows of the mask, bounds that are lower by one. -/
def tighten (bounds mask : Bits) : Bits := bounds ∪ (bounds ∩ mask).lower grid.count

/-- The same, unless one of those bounds is 0 already. -/
def spend (bounds mask : Bits) : Checked Bits := do
  let touched := bounds ∩ mask
  require (touched ∩ grid.below.get 1 = ∅) "an opposing stone is outside what a zone allows"
  pure (bounds ∪ touched.lower grid.count)

/-- The windows that have a bound below `n`, perhaps twice. -/
def windowsBelow (bounds : Bits) (n : Nat) : List Nat :=
  (bounds ∩ grid.below.get n).toList.map (· % grid.count)

variable {grid} {bounds other : Bits} {n w : Nat}

@[simp, grind =] theorem mem_cells {cell} : cell ∈ grid.cells ↔ cell < grid.area := by
  simp [grid.cells_eq]

theorem mem_windows {window} :
    window ∈ grid.rules.windows ↔ ∃ w < grid.count, grid.window w = window := by
  rw [← List.mem_toArray, ← grid.windows_eq, Array.mem_iff_getElem]
  exact exists_congr fun w => by by_cases within : w < grid.count <;> simp [Grid.window, within]

theorem shape (within : w < grid.count) :
    (grid.window w).cells.Nodup ∧ (grid.window w).cells.length ≤ grid.rules.k ∧
      ∀ cell, cell ∈ (grid.window w).cells ∨ cell ∈ (grid.window w).ends → cell < grid.area :=
  Rules.windows_shape (mem_windows.2 ⟨w, within, rfl⟩)

theorem mem_boundsOf {v} (small : n ≤ grid.rules.k) (within : w < grid.count) :
    n * grid.count + w ∈ boundsOf grid.rules.k grid.count v ↔ v = w := by
  constructor
  · intro member
    have ⟨m, inside, same⟩ : ∃ m, v < grid.count ∧ m * grid.count + v = n * grid.count + w := by
      grind [boundsOf]
    simpa [Nat.mod_eq_of_lt inside, Nat.mod_eq_of_lt within] using congrArg (· % grid.count) same
  · rintro rfl
    simpa [boundsOf, within] using ⟨n, by omega, rfl⟩

theorem has_mask {windows} :
    grid.Has (grid.mask windows) n w ↔ n ≤ grid.rules.k ∧ w < grid.count ∧ w ∈ windows := by
  simp +contextual [Has, mask, mem_boundsOf]

theorem has_through {cell} : grid.Has (grid.through.get cell) n w ↔
    n ≤ grid.rules.k ∧ w < grid.count ∧ cell ∈ (grid.window w).cells := by
  rw [Table.get_eq]
  simp +contextual [Has, maskWhere, mem_boundsOf, window]

theorem has_everywhere : grid.Has grid.everywhere n w ↔ n ≤ grid.rules.k ∧ w < grid.count := by
  simp +contextual [Has, grid.everywhere_eq, maskWhere, mem_boundsOf]

theorem Has.small (has : grid.Has bounds n w) : n ≤ grid.rules.k ∧ w < grid.count :=
  ⟨has.1, has.2.1⟩

@[simp, grind .] theorem not_has_empty : ¬grid.Has ∅ n w := by simp [Has]

@[simp, grind =] theorem has_union :
    grid.Has (bounds ∪ other) n w ↔ grid.Has bounds n w ∨ grid.Has other n w := by grind [Has]

@[simp, grind =] theorem has_sdiff :
    grid.Has (bounds \ other) n w ↔ grid.Has bounds n w ∧ ¬grid.Has other n w := by grind [Has]

theorem Has.lower {by_} (has : grid.Has bounds (n + by_) w) :
    grid.Has (bounds.lower (by_ * grid.count)) n w := by grind [Has]

theorem Has.tightened {mask} (has : grid.Has bounds n w) :
    grid.Has (grid.tighten bounds mask) n w ∧
      (grid.Has mask n w → grid.Has (grid.tighten bounds mask) (n - 1) w) := by
  cases n <;> grind [Has, tighten]

theorem Has.spent {mask left} (has : grid.Has bounds n w)
    (spent : grid.spend bounds mask = .ok left) :
    grid.Has left n w ∧ (grid.Has mask n w → 0 < n ∧ grid.Has left (n - 1) w) := by
  simp only [spend, bind_ok, require_ok, pure_ok, exists_unit] at spent
  obtain ⟨room, rfl⟩ := spent
  have : w ∉ bounds ∩ mask ∩ grid.below.get 1 := room ▸ Bits.not_mem_empty
  cases n <;> grind [Has]

theorem Has.mem_windowsBelow {limit} (has : grid.Has bounds n w) (low : n < limit) :
    w ∈ grid.windowsBelow bounds limit := by
  have := Nat.mul_le_mul_right grid.count (show n + 1 ≤ limit from low)
  refine List.mem_map.2 ⟨n * grid.count + w, by grind [Has], ?_⟩
  simp [Nat.mod_eq_of_lt has.2.1]

end Grid
