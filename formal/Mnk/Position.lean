import Mnk.Goals

/-! A position under check: its stones, its pairs, and how many stones each window lacks. -/

structure Stones where
  own : Cells
  foe : Cells
  deriving DecidableEq, Hashable

@[grind] def Stones.view (stones : Stones) : View :=
  fun cell => if cell ∈ stones.own then .own else if cell ∈ stones.foe then .foe else .empty

@[grind] def Stones.putFoe (stones : Stones) (cell : Nat) : Stones :=
  { stones with foe := stones.foe ∪ .only cell }

/-- Two cells, of which the hero takes one when the opponent takes the other. -/
abbrev Pair := Nat × Nat

def AreApart (list : List Pair) : Prop := ∀ p ∈ list, p.1 ≠ p.2 ∧
  ∀ q ∈ list, p.1 = q.1 ∨ p.1 = q.2 ∨ p.2 = q.1 ∨ p.2 = q.2 → p = q
deriving Decidable

structure Pairs where
  list : List Pair
  cells : Cells
  mem_cells : ∀ cell, cell ∈ cells ↔ ∃ pair ∈ list, cell = pair.1 ∨ cell = pair.2
  apart : AreApart list

def Pairs.cellsOf (list : List Pair) : List Nat := list.flatMap fun pair => [pair.1, pair.2]

def Pairs.of (list : List Pair) (apart : AreApart list) : Pairs :=
  { list, apart, cells := .ofList (cellsOf list), mem_cells := by simp [cellsOf] }

structure Position where
  /-- The opponent has one on each cell of the pairs. -/
  stones : Stones
  pairs : Pairs
  /-- Bounds on the stones that the opponent lacks, in each window that they could still fill. -/
  foeLacks : Bits
  /-- The windows in which the hero lacks at most one stone. They only tell where to look for a
  threat, so nothing is proved of them. -/
  nearlyOwn : List Nat

def lacksAtMost (own : Cells) (spare : Nat) : List Nat → Bool
  | [] => true
  | cell :: rest =>
    if cell ∈ own then lacksAtMost own spare rest
    else spare > 0 && lacksAtMost own (spare - 1) rest

namespace Grid
variable (grid : Grid) (position : Position)

def start : Position :=
  let all := List.range grid.count
  { stones := ⟨∅, ∅⟩
    pairs := .of [] nofun
    foeLacks := .ofList (all.map fun w => (grid.window w).cells.length * grid.count + w)
    nearlyOwn := all.filter fun w => lacksAtMost ∅ 1 (grid.window w).cells }

def IsEmpty (cell : Nat) : Prop :=
  cell < grid.area ∧ cell ∉ position.stones.own ∧ cell ∉ position.stones.foe
deriving Decidable

def putOwn (cell : Nat) : Position :=
  let own := position.stones.own ∪ .only cell
  let isNearlyOwn (w : Nat) := lacksAtMost own 1 (grid.window w).cells
  { position with
    stones.own := own
    foeLacks := position.foeLacks \ grid.through.get cell
    nearlyOwn := (grid.holding.get cell).filter isNearlyOwn ++ position.nearlyOwn }

def putFoe (cell : Nat) : Position :=
  { position with
    stones := position.stones.putFoe cell
    foeLacks := grid.tighten position.foeLacks (grid.through.get cell) }

/-- Gives pairs to a position that has none. The opponent cannot fill a window that holds a whole
one. -/
def withPairs (list : List Pair) : Checked Position := do
  let cells := Pairs.cellsOf list
  require (∀ cell ∈ cells, grid.IsEmpty position cell) "a cell of a pair is taken"
  if apart : AreApart list ∧ list.Nodup then
    let marked := cells.foldl grid.putFoe position
    let uncovered (lacks : Bits) (pair : Pair) :=
      lacks \ (grid.through.get pair.1 ∩ grid.through.get pair.2)
    pure { marked with pairs := .of list apart.1, foeLacks := list.foldl uncovered marked.foeLacks }
  else throw "two pairs share a cell"

def gaps (stones : Stones) (w : Nat) : Nat := (grid.window w).cells.countP (· ∉ stones.foe)

structure IsValid : Prop where
  marked : ∀ cell ∈ position.pairs.cells,
    cell < grid.area ∧ cell ∉ position.stones.own ∧ cell ∈ position.stones.foe
  bounded : ∀ w < grid.count,
    (∀ cell ∈ (grid.window w).cells, cell ∉ position.stones.own) →
    (∀ pair ∈ position.pairs.list,
      ¬(pair.1 ∈ (grid.window w).cells ∧ pair.2 ∈ (grid.window w).cells)) →
    ∃ n ≤ grid.gaps position.stones w, grid.Has position.foeLacks n w

variable {grid position} {cell : Nat}

theorem start_valid : grid.IsValid grid.start where
  marked := by simp [start, Pairs.of, Pairs.cellsOf]
  bounded w within _ _ := by
    refine ⟨(grid.window w).cells.length, by simp [gaps, start], (shape within).2.1, within, ?_⟩
    simpa [start] using ⟨w, within, rfl⟩

theorem IsValid.putOwn (valid : grid.IsValid position) (unpaired : cell ∉ position.pairs.cells) :
    grid.IsValid (grid.putOwn position cell) where
  marked := by have := valid.marked; grind [Grid.putOwn]
  bounded w within unentered uncovered := by
    have ⟨n, low, has⟩ := valid.bounded w within (by grind [Grid.putOwn]) uncovered
    refine ⟨n, low, has_sdiff.2 ⟨has, fun through => unentered cell (has_through.1 through).2.2 ?_⟩⟩
    simp [Grid.putOwn]

theorem IsValid.putFoe (valid : grid.IsValid position) :
    grid.IsValid (grid.putFoe position cell) where
  marked := by have := valid.marked; grind [Grid.putFoe]
  bounded w within unentered uncovered := by
    have ⟨n, low, has⟩ := valid.bounded w within unentered uncovered
    have fall : grid.gaps position.stones w ≤ grid.gaps (grid.putFoe position cell).stones w + _ :=
      List.countP_le_succ (shape within).1 cell (by grind [Grid.putFoe])
    split at fall
    · exact ⟨n - 1, by omega, has.tightened.2 (has_through.2 ⟨has.1, within, ‹_›⟩)⟩
    · exact ⟨n, by omega, has.tightened.1⟩

theorem IsValid.putFoes (valid : grid.IsValid position) (cells : List Nat) :
    let after := cells.foldl grid.putFoe position
    grid.IsValid after ∧ after.pairs = position.pairs ∧ after.stones.own = position.stones.own ∧
      ∀ cell, cell ∈ cells ∨ cell ∈ position.stones.foe → cell ∈ after.stones.foe := by
  induction cells generalizing position with
  | nil => simpa
  | cons cell rest ih => have := ih (valid.putFoe (cell := cell)); grind [Grid.putFoe]

theorem IsValid.withPairs {list paired} (valid : grid.IsValid position)
    (noPairs : position.pairs.list = [])
    (made : grid.withPairs position list = .ok paired) : grid.IsValid paired := by
  simp only [Grid.withPairs, bind_ok, require_ok, exists_unit] at made
  obtain ⟨empty, made⟩ := made
  split at made <;> simp only [pure_ok, throw_ok] at made
  subst made
  have ⟨marked, samePairs, sameOwn, foes⟩ := valid.putFoes (Pairs.cellsOf list)
  refine ⟨fun cell member => ?_, fun w within unentered uncovered => ?_⟩
  · have member := Cells.mem_ofList.1 member
    have := empty cell member
    grind [IsEmpty]
  have ⟨n, low, has⟩ := marked.bounded w within unentered (by simp [samePairs, noPairs])
  refine ⟨n, low, List.foldlRecOn (motive := (grid.Has · n w)) _ _ has fun lacks has pair member =>
    ?_⟩
  refine has_sdiff.2 ⟨has, fun ⟨small, _, both⟩ => uncovered pair member ?_⟩
  have both := Bits.mem_inter.1 both
  exact ⟨(has_through.1 ⟨small, within, both.1⟩).2.2, (has_through.1 ⟨small, within, both.2⟩).2.2⟩

end Grid
