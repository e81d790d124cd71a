import Mnk.Zone

/-!
With the opponent to move: no reply wins at once, and one in a pair is answered by its partner.
-/

namespace Grid
variable (grid : Grid) (position : Position)

/-- An opposing stone touches the window, which keeps it from being a line of exactly K. -/
def IsClosed (w : Nat) : Prop :=
  (∃ cell ∈ (grid.window w).ends, position.stones.view cell = .foe) ∧
    ∀ cell ∈ (grid.window w).ends, cell ∉ position.pairs.cells
deriving Decidable

/-- Keeps the opponent two stones short in each window that is not closed. -/
def barWins : Checked Zone := do
  let nearlyFull := grid.windowsBelow position.foeLacks 2
  require (∀ w ∈ nearlyFull, grid.IsClosed position w) "the opponent wins at once"
  pure {
    fixed := .ofList (nearlyFull.flatMap fun w => (grid.window w).ends)
    slack := (position.foeLacks \ grid.mask nearlyFull).lower (2 * grid.count) }

variable {grid position} {zone barred : Zone} {view : View} {cell : Nat} {cited : View → Prop}

theorem no_win_at_once (valid : grid.IsValid position) (bars : grid.barWins position = .ok barred)
    (allows : grid.Allows position.pairs position.stones barred view) (empty : view cell = .empty) :
    ¬grid.Line (view.put cell .foe) .foe := by
  intro ⟨w, within, full, open_⟩
  simp only [barWins, bind_ok, require_ok, pure_ok, exists_unit] at bars
  obtain ⟨closed, rfl⟩ := bars
  by_cases nearlyFull : w ∈ grid.windowsBelow position.foeLacks 2
  · have ⟨⟨last, isEnd, isFoe⟩, unpaired⟩ := closed w nearlyFull
    have := allows.fixed last (by simpa using ⟨w, nearlyFull, isEnd⟩) (unpaired last isEnd)
    grind
  have ⟨n, low, has⟩ := valid.bounded w within
    (by have := allows.own; have := valid.marked; grind)
    fun pair member both => by
      have := allows.split pair member
      have := (position.pairs.apart pair member).1
      have := full _ both.1
      have := full _ both.2
      grind [IsEmptyOrSplit]
  have roomy : ¬n < 2 := mt has.mem_windowsBelow nearlyFull
  have few := allows.slack (n - 2) w
    (Has.lower (has_sdiff.2
      ⟨by rwa [Nat.sub_add_cancel (by omega)], by simp [has_mask, nearlyFull]⟩))
    (by grind)
  have many : grid.gaps position.stones w ≤ grid.extra position.stones view w + _ :=
    List.countP_le_succ (shape within).1 cell (by grind)
  grind

/-- A reply in a pair and its answer lead to another position of the zone. -/
theorem Allows.partner (allows : grid.Allows position.pairs position.stones zone view)
    (valid : grid.IsValid position) (paired : cell ∈ position.pairs.cells)
    (empty : view cell = .empty) :
    ∃ partner < grid.area, (view.put cell .foe) partner = .empty ∧
      grid.Allows position.pairs position.stones zone ((view.put cell .foe).put partner .own) := by
  have ⟨pair, member, isIn⟩ := (position.pairs.mem_cells cell).1 paired
  have ⟨partner, isPartner⟩ : ∃ partner, pair = (cell, partner) ∨ pair = (partner, cell) := by
    rcases isIn with rfl | rfl
    · exact ⟨pair.2, .inl rfl⟩
    · exact ⟨pair.1, .inr rfl⟩
  have alsoPaired := (position.pairs.mem_cells partner).2 ⟨pair, member, by grind⟩
  have ⟨distinct, apart⟩ := position.pairs.apart pair member
  have alsoEmpty : view partner = .empty := by
    have := allows.split pair member
    cases stone : view partner <;> grind [IsEmptyOrSplit]
  have marked := valid.marked cell paired
  refine ⟨partner, (valid.marked _ alsoPaired).1, by grind, fun other member => ?_, ?_, ?_, ?_⟩
  · have := allows.split other member
    have := apart other member
    grind [IsEmptyOrSplit]
  · have := allows.own; grind
  · have := allows.fixed; grind
  · exact fun n w has unentered =>
      Nat.le_trans (List.countP_mono_left (by grind)) (allows.slack n w has (by grind))

/-- It is enough to answer the pass, and the replies outside the pairs. -/
theorem Throughout.replies (valid : grid.IsValid position)
    (bars : grid.barWins position = .ok barred)
    (answers : grid.Throughout position.pairs position.stones zone fun view =>
      grid.Attack cited view ∧ ∀ cell < grid.area, view cell = .empty →
        cell ∉ position.pairs.cells →
        grid.Answered cited (view.put cell .foe)) :
    grid.Throughout position.pairs position.stones (zone.meet barred) (grid.Defence cited) := by
  intro view allows
  induction size : grid.unowned view using Nat.strongRecOn generalizing view with | _ _ ih
  have ⟨pass, others⟩ := answers view allows.left
  refine .of_replies pass fun cell within empty =>
    ⟨no_win_at_once valid bars allows.right empty, ?_⟩
  by_cases paired : cell ∈ position.pairs.cells
  · have ⟨partner, within, alsoEmpty, allowed⟩ := allows.partner valid paired empty
    refine Attack.answered (.of_move within alsoEmpty (ih _ ?_ _ allowed rfl))
    exact size ▸ List.countP_lt (List.mem_range.2 within) (by grind) (by grind)
  · exact others cell within empty paired

end Grid
