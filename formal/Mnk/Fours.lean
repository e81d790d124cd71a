import Mnk.Defence

/-! A win by fours: each move threatens to win at once, and so has only one reply. -/

namespace Grid
variable (grid : Grid) (position : Position)

/-- The one cell that the hero lacks for a line in a window. -/
def gapOf (w : Nat) : Option Nat :=
  match (grid.window w).cells.filter (· ∉ position.stones.own) with
  | [gap] =>
    let isOpen := ∀ cell ∈ (grid.window w).ends, cell ∉ position.stones.own ∧ cell ≠ gap
    if w < grid.count ∧ grid.IsEmpty position gap ∧ isOpen then some gap else none
  | _ => none

/-- The gap of the hero's threat: of several the lowest, in its first window. No pair may come to
close that. -/
def threat : Option Nat := do
  let threats := position.nearlyOwn.filterMap fun w => (grid.gapOf position w).map (·, w)
  let (gap, w) ← (threats.mergeSort fun a b => a.1 < b.1 ∨ a.1 = b.1 ∧ a.2 ≤ b.2).head?
  if ∀ cell ∈ (grid.window w).ends, cell ∉ position.pairs.cells then some gap else none

def fours (position : Position) : List Nat → Checked Zone
  | [] => do
    let gap ← (grid.threat position).orFail "the fours do not win"
    pure (.fixing (.only gap))
  | four :: later => do
    require (grid.threat position).isNone "the fours go on after they have won"
    require (grid.IsEmpty position four) "a four is on a cell that is taken"
    let after := grid.putOwn position four
    let barred ← grid.barWins after
    let gap ← (grid.threat after).orFail "a move of the line is no four"
    let blocked ← fours (grid.putFoe after gap) later
    pure (((blocked.meet (.fixing (.only gap))).meet barred).meet (.fixing (.only four)))

variable {grid position} {cited : View → Prop}

theorem threat_sound {gap} (valid : grid.IsValid position)
    (found : grid.threat position = some gap) :
    grid.Throughout position.pairs position.stones (.fixing (.only gap)) (grid.Attack cited) := by
  have ⟨w, isGap, unpaired⟩ : ∃ w, grid.gapOf position w = some gap ∧
      ∀ cell ∈ (grid.window w).ends, cell ∉ position.pairs.cells := by
    simp only [threat, Option.bind_eq_bind, Option.bind_eq_some_iff] at found
    have ⟨⟨_, w⟩, first, found⟩ := found
    have ⟨_, _, isThreat⟩ := List.mem_filterMap.1 (List.mem_mergeSort.1 (List.mem_of_head? first))
    simp only [Option.map_eq_some_iff] at isThreat
    exact ⟨w, by grind⟩
  unfold gapOf at isGap
  split at isGap <;>
    simp only [Option.ite_none_right_eq_some, Option.some.injEq, reduceCtorEq] at isGap
  rename_i onlyGap
  obtain ⟨⟨within, empty, ends⟩, rfl⟩ := isGap
  intro view allows
  have isEmpty := (allows.empty valid empty (by simp [Zone.fixing])).2
  refine .of_move empty.1 isEmpty
    (.of_line ⟨w, within, fun cell member => ?_, fun cell member => ?_⟩)
  · have := onlyGap ▸ List.mem_filter (x := cell)
    have := allows.own cell
    have := valid.marked cell
    grind
  · have := allows.own cell
    grind

/-- A zone that fixes one cell allows a reply on any other. -/
theorem Allows.elsewhere {pairs stones view gap cell}
    (allows : grid.Allows pairs stones (.fixing (.only gap)) view) (other : cell ≠ gap)
    (empty : view cell = .empty) (unpaired : cell ∉ pairs.cells) :
    grid.Allows pairs stones (.fixing (.only gap)) (view.put cell .foe) where
  split := allows.put_split unpaired
  own := by have := allows.own; grind
  fixed := by have := allows.fixed; grind [Zone.fixing]
  slack := by simp [Zone.fixing]

theorem fours_sound {line zone} (valid : grid.IsValid position)
    (checked : grid.fours position line = .ok zone) :
    grid.Throughout position.pairs position.stones zone (grid.Attack cited) := by
  induction line generalizing position zone with
  | nil =>
    simp only [fours, bind_ok, orFail_ok, pure_ok] at checked
    obtain ⟨gap, found, rfl⟩ := checked
    exact threat_sound valid found
  | cons four later ih =>
    simp only [fours, bind_ok, require_ok, orFail_ok, pure_ok, exists_unit] at checked
    obtain ⟨-, empty, barred, bars, gap, found, blocked, goesOn, rfl⟩ := checked
    refine .move valid empty fun valid => Throughout.replies valid bars fun view allows => ?_
    refine ⟨threat_sound valid found view allows.right, fun cell _ empty unpaired =>
      Attack.answered ?_⟩
    by_cases isBlock : cell = gap
    · subst isBlock
      exact ih valid.putFoe goesOn _ (allows.left.putFoe unpaired empty)
    · exact threat_sound valid found _ (allows.right.elsewhere isBlock empty unpaired)

end Grid
