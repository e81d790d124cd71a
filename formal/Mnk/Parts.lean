import Mnk.Bytes
import Mnk.Replies
import Mnk.Trail

/-! Checks the records of each part in turn, and gathers the positions that they prove and cite. -/

/-- What stays the same through a proof. -/
structure Setting where
  grid : Grid
  hero : Player
  mostPairs : Nat
  symmetries : Thunk (List grid.Symmetry)

structure Findings where
  /-- Those of the present part. -/
  lemmas : Array Lemma := #[]
  /-- The positions that the hero wins by moving first, and second. -/
  first : List Stones := []
  second : List Stones := []
  cited : List Stones := []

def Replies.citedAfter (replies : Replies) (position : Position) : List Stones :=
  (replies.cellsWith .cited).map position.stones.putFoe

namespace Setting
variable (setting : Setting)

def record (found : Findings) (position : Position) : Record → Checked Findings
  | .lemma pairs move replies => do
    let position ← setting.grid.withPairs position pairs
    require (setting.grid.IsEmpty position move) "the move of a lemma is on a cell that is taken"
    let after := setting.grid.putOwn position move
    let zone ← setting.grid.replies setting.symmetries found.lemmas after replies
    let zone := (zone.meet (.fixing (.only move))).meet (.fixing position.pairs.cells)
    pure { found with
      lemmas := found.lemmas.push { position with zone }
      cited := replies.citedAfter after ++ found.cited }
  | .won answer => do
    let _ ← setting.grid.answer found.lemmas position answer
    pure { found with first := position.stones :: found.first }
  | .lost replies => do
    let _ ← setting.grid.replies setting.symmetries found.lemmas position replies
    pure { found with
      second := position.stones :: found.second
      cited := replies.citedAfter position ++ found.cited }

/-- The records from `offset` on, in a part that begins at `start`. Each takes a byte, so the `fuel`
lasts. -/
def records (start : Nat) (part : ByteArray) (offset : Nat) (trail : Trail setting.grid)
    (found : Findings) : (fuel : Nat) → Checked Findings
  | 0 => pure found
  | fuel + 1 => do
    if offset = part.size then return found
    let place (cause : String) := s!"in the record at byte {start + offset}: {cause}"
    let ((changes, record), next) ←
      ((Reader.record setting.grid.area setting.mostPairs).readAt part offset).mapError place
    let trail := trail.change setting.hero changes
    let found ← (setting.record found trail.last.position record).mapError place
    records start part next trail found fuel

def parts (found : Findings) : List (Nat × ByteArray) → Checked Findings
  | [] => pure found
  | (start, part) :: later => do
    parts (← setting.records start part 0 (.empty _) { found with lemmas := #[] } part.size) later

/-- All that was found is true, for any set of cited positions that holds those that it has
cited. -/
def Trusts (cited : View → Prop) (found : Findings) : Prop :=
  (∀ stones ∈ found.cited, cited stones.view) →
    (∀ lemma ∈ found.lemmas, setting.grid.IsSound cited lemma) ∧
    (∀ stones ∈ found.first, setting.grid.Attack cited stones.view) ∧
    ∀ stones ∈ found.second, setting.grid.Defence cited stones.view

variable {setting} {cited : View → Prop} {found more : Findings}

theorem record_sound {record} {plain : Plain setting.grid} (trusted : setting.Trusts cited found)
    (checked : setting.record found plain.position record = .ok more) :
    setting.Trusts cited more := by
  cases record <;> simp only [Setting.record, bind_ok, require_ok, pure_ok, exists_unit] at checked
  case lemma pairs move replies =>
    obtain ⟨paired, marks, empty, zone, answers, rfl⟩ := checked
    intro areCited
    simp only [List.forall_mem_append, Replies.citedAfter, List.forall_mem_map] at areCited
    have ⟨sound, rest⟩ := trusted areCited.2
    have valid := plain.valid.withPairs plain.noPairs marks
    refine ⟨Array.forall_mem_push.2 ⟨⟨fun view allows => ?_, fun cell member => ?_⟩, sound⟩, rest⟩
    · exact Grid.Throughout.move valid empty (Grid.replies_sound sound areCited.1 answers) view
        allows.left
    · exact Cells.mem_union.2 (.inr member)
  case won answer =>
    obtain ⟨zone, answers, rfl⟩ := checked
    intro areCited
    have ⟨sound, first, second⟩ := trusted areCited
    have wins := Grid.answer_sound sound plain.valid answers _ (Grid.allows_self plain.noPairs)
    exact ⟨sound, List.forall_mem_cons.2 ⟨wins, first⟩, second⟩
  case lost replies =>
    obtain ⟨zone, answers, rfl⟩ := checked
    intro areCited
    simp only [List.forall_mem_append, Replies.citedAfter, List.forall_mem_map] at areCited
    have ⟨sound, first, second⟩ := trusted areCited.2
    have wins := Grid.replies_sound sound areCited.1 answers plain.valid _
      (Grid.allows_self plain.noPairs)
    exact ⟨sound, first, List.forall_mem_cons.2 ⟨wins, second⟩⟩

theorem records_sound {start part offset trail fuel} (trusted : setting.Trusts cited found)
    (checked : setting.records start part offset trail found fuel = .ok more) :
    setting.Trusts cited more := by
  induction fuel generalizing offset trail found with
  | zero => exact pure_ok.1 checked ▸ trusted
  | succ fuel ih =>
    unfold records at checked
    split at checked
    · exact pure_ok.1 checked ▸ trusted
    simp only [bind_ok, mapError_ok] at checked
    have ⟨_, _, _, first, later⟩ := checked
    exact ih (record_sound trusted first) later

theorem parts_sound {list} (trusted : setting.Trusts cited found)
    (checked : setting.parts found list = .ok more) : setting.Trusts cited more := by
  induction list generalizing found with
  | nil => exact pure_ok.1 checked ▸ trusted
  | cons _ _ ih =>
    have ⟨_, first, later⟩ := bind_ok.1 checked
    have fresh : setting.Trusts cited { found with lemmas := #[] } :=
      fun areCited => ⟨by simp, (trusted areCited).2⟩
    exact ih (records_sound fresh first) later

end Setting
