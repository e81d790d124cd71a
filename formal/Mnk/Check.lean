import Mnk.Parts
import Std.Data.HashSet

/-! The checker, and the theorem about it. -/

instance {window : Window} {owns} [DecidablePred owns] : Decidable (window.IsLine owns) :=
  inferInstanceAs (Decidable (_ ∧ _))

instance {grid : Grid} {view mark} : Decidable (grid.Line view mark) :=
  inferInstanceAs (Decidable (∃ w < _, _))

def Claim.stones (claim : Claim) : Stones :=
  let cellsOf (player : Player) :=
    .ofList ((List.range claim.rules.area).filter (claim.board · = player))
  { own := cellsOf claim.winner, foe := cellsOf claim.winner.opponent }

/-- Whether the parts prove the claim, and all that they cite. -/
def Claim.check (claim : Claim) (positive : 0 < claim.rules.k) (mostPairs : Nat)
    (parts : List (Nat × ByteArray)) : Checked Unit := do
  let grid := Grid.of claim.rules positive
  let setting : Setting :=
    { grid, hero := claim.winner, mostPairs, symmetries := .mk fun _ => grid.symmetries }
  require (¬grid.Line claim.stones.view .foe ∧ ¬grid.Line claim.stones.view .own) "the game is over"
  let found ← setting.parts {} parts
  let first := Std.HashSet.ofList found.first
  require (∀ stones ∈ found.cited, stones ∈ first) "no part proves a position that is cited"
  require (claim.stones ∈ if claim.mover = claim.winner then found.first else found.second)
    "no part proves the position that is claimed"

/-- The claim of a proof, or else what is wrong with it. -/
def check (bytes : ByteArray) : Checked Claim := do
  let ((format, claim), offset) ← Reader.header.readAt bytes 0
  let header := (format ++ claim.text).toUTF8
  require (format ∈ ["mnk-proof 2\n", "mnk-proof 4\n"] ∧ bytes.extract 0 header.size = header)
    "the header is not in the form that mnk writes"
  let (parts, _) ← Reader.parts.readAt bytes offset
  if positive : 0 < claim.rules.k then
    claim.check positive (if format = "mnk-proof 4\n" then 4 else 0) parts.toList
    pure claim
  else throw "K is at least 1"

theorem Claim.check_sound {claim : Claim} {positive mostPairs parts}
    (checked : claim.check positive mostPairs parts = .ok ()) : claim.Holds := by
  simp only [Claim.check, bind_ok, require_ok, exists_unit] at checked
  obtain ⟨⟨notLost, -⟩, found, checked, areProved, isProved⟩ := checked
  let cited (view : View) := ∃ stones ∈ found.cited, stones.view = view
  have trusted := Setting.parts_sound (cited := cited) (by simp [Setting.Trusts]) checked
  have ⟨_, first, second⟩ := trusted fun stones member => ⟨stones, member, rfl⟩
  have assumed := Grid.first_of_cited (cited := cited) fun _ ⟨stones, member, same⟩ =>
    same ▸ first stones (by simpa using areProved stones member)
  have wins : ForcesWin claim.rules claim.winner (claim.stones.view.board claim.winner)
      claim.mover := by
    split at isProved
    · exact ‹claim.mover = _› ▸ first _ isProved (assumed _) _ notLost
    · rename_i other
      have isOpponent : claim.mover = claim.winner.opponent := by
        revert other
        cases claim.mover <;> cases claim.winner <;> decide
      exact isOpponent ▸ second _ isProved (assumed _) _ notLost
  refine (Grid.Symmetry.identity (.of claim.rules positive)).forcesWin wins fun cell within => ?_
  have within : cell < claim.rules.area := within
  simp only [Grid.Symmetry.identity, id, View.board, Stones.view, Claim.stones, Cells.mem_ofList,
    List.mem_filter, List.mem_range, within, true_and]
  rcases claim.board cell with _ | _ | _ <;> cases claim.winner <;> decide

/-- If the checker accepts some bytes, then the position that they name is a forced win for the
player that they name. -/
theorem check_sound {bytes claim} (accepted : check bytes = .ok claim) :
    Names bytes claim ∧ claim.Holds := by
  simp only [check, bind_ok, require_ok, exists_unit] at accepted
  obtain ⟨⟨⟨format, read⟩, _⟩, -, names, _, -, accepted⟩ := accepted
  split at accepted <;> simp only [bind_ok, pure_ok, throw_ok, exists_unit] at accepted
  obtain ⟨checked, rfl⟩ := accepted
  exact ⟨⟨format, names⟩, Claim.check_sound checked⟩
