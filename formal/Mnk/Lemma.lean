import Mnk.Zone

/-!
A *lemma* is a position that the hero wins by moving first, with its zone. It answers every position
in that.
-/

structure Lemma where
  pairs : Pairs
  stones : Stones
  zone : Zone

namespace Grid
variable (grid : Grid)

structure IsSound (cited : View → Prop) (lemma : Lemma) : Prop where
  wins : grid.Throughout lemma.pairs lemma.stones lemma.zone (grid.Attack cited)
  fixed : ∀ cell ∈ lemma.pairs.cells, cell ∈ lemma.zone.fixed

/-- Takes one from the slack of each window for each of these cells that it holds. -/
def spendOn (slack : Bits) : List Nat → Checked Bits
  | [] => pure slack
  | cell :: rest => do spendOn (← grid.spend slack (grid.through.get cell)) rest

/-- What is left of the lemma's zone in another position, if it holds there. -/
def use (lemma : Lemma) (pairs : Pairs) (stones : Stones) : Checked Zone := do
  let paired := lemma.pairs.cells
  let extra := stones.foe \ lemma.stones.foe
  let missing := (lemma.stones.foe \ stones.foe) \ paired
  require (∀ pair ∈ pairs.list, pair ∈ lemma.pairs.list) "a lemma lacks a pair"
  require (∀ pair ∈ lemma.pairs.list, pair ∈ pairs.list ∨ IsEmptyOrSplit stones.view pair)
    "a pair of a lemma is neither empty nor split"
  require (stones.own \ paired = lemma.stones.own) "a lemma has other stones of the winner"
  require ((extra ∪ missing) ∩ lemma.zone.fixed = ∅) "a cell that a lemma fixes has changed"
  let freed := (stones.own ∩ paired).toList.foldl (· \ grid.through.get ·) lemma.zone.slack
  let slack ← grid.spendOn freed extra.toList
  pure { lemma.zone with slack }

variable {grid}

theorem Has.spentOn {slack cells left n w} (has : grid.Has slack n w)
    (spent : grid.spendOn slack cells = .ok left) :
    ∃ m, grid.Has left m w ∧ m + (grid.window w).cells.countP (· ∈ cells) ≤ n := by
  induction cells generalizing slack n with
  | nil => exact ⟨n, pure_ok.1 spent ▸ has, by simp⟩
  | cons cell rest ih =>
    have ⟨less, first, later⟩ := bind_ok.1 spent
    have ⟨kept, lowered⟩ := has.spent first
    have gain := List.countP_le_succ (p := (· ∈ cell :: rest)) (q := (· ∈ rest))
      (shape has.2.1).1 cell (by grind)
    split at gain
    · have ⟨_, has⟩ := lowered (has_through.2 ⟨has.1, has.2.1, ‹_›⟩)
      have ⟨m, has, _⟩ := ih has later
      exact ⟨m, has, by omega⟩
    · have ⟨m, has, _⟩ := ih kept later
      exact ⟨m, has, by omega⟩

theorem use_sound {cited lemma pairs stones zone} (sound : grid.IsSound cited lemma)
    (unowned : ∀ cell ∈ pairs.cells, cell ∉ stones.own)
    (used : grid.use lemma pairs stones = .ok zone) :
    grid.Throughout pairs stones zone (grid.Attack cited) := by
  simp only [use, bind_ok, require_ok, pure_ok, exists_unit] at used
  obtain ⟨keeps, adds, sameOwn, sameFixed, slack, spent, rfl⟩ := used
  have sameOwn := Cells.same sameOwn
  have sameFixed := Cells.same sameFixed
  intro view allows
  have fewer (cell) : cell ∈ pairs.cells → cell ∈ lemma.pairs.cells := by
    simp only [Pairs.mem_cells]; grind
  refine sound.wins view ⟨fun pair member => ?_, fun cell _ => ?_, fun cell _ _ => ?_, ?_⟩
  · by_cases shared : pair ∈ pairs.list
    · exact allows.split pair shared
    have same (cell) (isIn : cell = pair.1 ∨ cell = pair.2) : view cell = stones.view cell := by
      refine allows.fixed cell (sound.fixed cell ((Pairs.mem_cells ..).2 ⟨pair, member, isIn⟩)) ?_
      have := (lemma.pairs.apart pair member).2
      rw [Pairs.mem_cells]; grind
    simpa [IsEmptyOrSplit, same, shared] using adds pair member
  · have := allows.own cell; have := sameOwn cell; grind
  · have := allows.fixed cell; have := sameOwn cell; have := sameFixed cell; grind
  intro n w has unentered
  have freed := List.foldlRecOn (stones.own ∩ lemma.pairs.cells).toList (· \ grid.through.get ·)
    (motive := (grid.Has · n w)) has fun _ has cell member => has_sdiff.2 ⟨has, fun through => by
      have := unentered cell (has_through.1 through).2.2
      have := allows.own cell
      grind⟩
  have ⟨m, has, enough⟩ := freed.spentOn spent
  have few := allows.slack m w has unentered
  refine Nat.le_trans (List.countP_le_add fun cell _ => ?_)
    (Nat.le_trans (Nat.add_le_add_right few _) enough)
  grind

end Grid
