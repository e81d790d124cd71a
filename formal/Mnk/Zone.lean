import Mnk.Position

/-!
A *zone* says how the opponent's stones may differ from those of a position, with the hero's win
intact.
-/

structure Zone where
  /-- The cells that must stay as they are. -/
  fixed : Cells
  /-- Bounds on the opposing stones that each window may gain. -/
  slack : Bits

namespace Zone
def fixing (cells : Cells) : Zone := ⟨cells, ∅⟩
def meet (a b : Zone) : Zone := ⟨a.fixed ∪ b.fixed, a.slack ∪ b.slack⟩
end Zone

def IsEmptyOrSplit (view : View) (pair : Pair) : Prop :=
  (view pair.1 = .own ↔ view pair.2 = .foe) ∧ (view pair.1 = .foe ↔ view pair.2 = .own)
deriving Decidable

namespace Grid
variable (grid : Grid)

/-- The opposing stones of a window that the view has and the `stones` lack. -/
def extra (stones : Stones) (view : View) (w : Nat) : Nat :=
  (grid.window w).cells.countP fun cell => view cell = .foe ∧ cell ∉ stones.foe

structure Allows (pairs : Pairs) (stones : Stones) (zone : Zone) (view : View) : Prop where
  split : ∀ pair ∈ pairs.list, IsEmptyOrSplit view pair
  own : ∀ cell ∉ pairs.cells, view cell = .own ↔ cell ∈ stones.own
  fixed : ∀ cell ∈ zone.fixed, cell ∉ pairs.cells → view cell = stones.view cell
  slack : ∀ n w, grid.Has zone.slack n w → (∀ cell ∈ (grid.window w).cells, view cell ≠ .own) →
    grid.extra stones view w ≤ n

/-- The goal holds in every position that the zone allows. -/
def Throughout (pairs : Pairs) (stones : Stones) (zone : Zone) (goal : View → Prop) : Prop :=
  ∀ view, grid.Allows pairs stones zone view → goal view

variable {grid} {pairs : Pairs} {stones : Stones} {zone other : Zone} {view : View} {cell : Nat}

theorem allows_self (noPairs : pairs.list = []) : grid.Allows pairs stones zone stones.view where
  split := by simp [noPairs]
  own := by grind
  fixed := by simp
  slack n w _ _ := by rw [extra, List.countP_eq_zero.2 (by grind)]; omega

theorem Allows.left (allows : grid.Allows pairs stones (zone.meet other) view) :
    grid.Allows pairs stones zone view :=
  { allows with
    fixed := fun cell member => allows.fixed cell (Cells.mem_union.2 (.inl member))
    slack := fun n w has => allows.slack n w (has_union.2 (.inl has)) }

theorem Allows.right (allows : grid.Allows pairs stones (zone.meet other) view) :
    grid.Allows pairs stones other view :=
  { allows with
    fixed := fun cell member => allows.fixed cell (Cells.mem_union.2 (.inr member))
    slack := fun n w has => allows.slack n w (has_union.2 (.inr has)) }

theorem Allows.put_split {mark} (allows : grid.Allows pairs stones zone view)
    (unpaired : cell ∉ pairs.cells) :
    ∀ pair ∈ pairs.list, IsEmptyOrSplit (view.put cell mark) pair := by
  have := allows.split
  have := pairs.mem_cells cell
  grind [IsEmptyOrSplit]

/-- A move that is made in both positions leaves their difference as it is. -/
theorem Allows.putOwn (allows : grid.Allows pairs stones zone view)
    (unpaired : cell ∉ pairs.cells) :
    grid.Allows pairs { stones with own := stones.own ∪ .only cell } zone (view.put cell .own) where
  split := allows.put_split unpaired
  own := by have := allows.own; grind
  fixed := by have := allows.fixed; grind
  slack n w has unentered :=
    Nat.le_trans (List.countP_mono_left (by grind)) (allows.slack n w has (by grind))

theorem Allows.putFoe (allows : grid.Allows pairs stones zone view) (unpaired : cell ∉ pairs.cells)
    (empty : view cell = .empty) :
    grid.Allows pairs (stones.putFoe cell) zone (view.put cell .foe) where
  split := allows.put_split unpaired
  own := by have := allows.own; grind
  fixed := by have := allows.fixed; have := allows.own cell; grind
  slack n w has unentered :=
    Nat.le_trans (List.countP_mono_left (by grind)) (allows.slack n w has (by grind))

/-- A fixed cell that is empty in the position is empty throughout the zone. -/
theorem Allows.empty {position} (allows : grid.Allows position.pairs position.stones zone view)
    (valid : grid.IsValid position) (empty : grid.IsEmpty position cell)
    (fixed : cell ∈ zone.fixed) :
    cell ∉ position.pairs.cells ∧ view cell = .empty := by
  have := allows.fixed cell
  have := valid.marked cell
  grind [IsEmpty]

/-- The hero plays on an empty cell, which is then fixed. -/
theorem Throughout.move {position cited} (valid : grid.IsValid position)
    (empty : grid.IsEmpty position cell)
    (next : grid.IsValid (grid.putOwn position cell) →
      grid.Throughout position.pairs (grid.putOwn position cell).stones zone (grid.Defence cited)) :
    grid.Throughout position.pairs position.stones (zone.meet (.fixing (.only cell)))
    (grid.Attack cited) := by
  intro view allows
  have ⟨unpaired, isEmpty⟩ := allows.right.empty valid empty (by simp [Zone.fixing])
  exact .of_move empty.1 isEmpty (next (valid.putOwn unpaired) _ (allows.left.putOwn unpaired))

end Grid
