import Mnk.Fours
import Mnk.Lemma
import Mnk.Record

/-! With the opponent to move, each reply is listed with its answer, or loses as a pass does. -/

namespace Grid
variable (grid : Grid) (symmetries : Thunk (List grid.Symmetry)) (lemmas : Array Lemma)
    (position : Position)

def lemmaAt (back : Nat) : Checked Lemma := do
  require (back < lemmas.size) "a lemma is not in this part"
  lemmas[lemmas.size - 1 - back]?.orFail "a lemma is not in this part"

/-- With the hero to move. -/
def answer : Answer → Checked Zone
  | .fours line => grid.fours position line
  | .lemma back => do grid.use (← lemmaAt lemmas back) position.pairs position.stones
  | _ => throw "only a listed reply can have this answer"

/-- A listed reply. A lemma needs only the stones, which spares the counts. -/
def reply (cell : Nat) : Answer → Checked Zone
  | .fours line => grid.fours (grid.putFoe position cell) line
  | .lemma back => do grid.use (← lemmaAt lemmas back) position.pairs (position.stones.putFoe cell)
  | .mirror | .cited => do
    require (position.pairs.list = []) "a lemma with pairs can neither mirror nor cite"
    pure (.fixing grid.cells)
  | .foul => throw "this rule has no fouls"

def listed : List (Nat × Answer) → Checked Zone
  | [] => pure (.fixing ∅)
  | (cell, answer) :: rest => do
    pure ((← grid.reply lemmas position cell answer).meet (← listed rest))

/-- Makes room in the pass's zone for a stone on any empty cell that is not `listed`. -/
def allowUnlisted (listed : List Nat) (zone : Zone) : Checked Zone := do
  let empty := grid.cells \ (position.stones.own ∪ position.stones.foe)
  let isListed := Cells.ofList listed
  let unlisted := empty \ isListed
  require (isListed \ empty = ∅ ∧ listed.Nodup) "a reply is taken or listed twice"
  require (unlisted ∩ zone.fixed = ∅) "a reply has no answer"
  -- The counts find the few windows that have no unlisted cell.
  let lacks := listed.foldl (grid.tighten · <| grid.through.get ·) position.foeLacks
  let spared := (grid.windowsBelow lacks 1).filter fun w => (grid.window w).cells.all (· ∉ unlisted)
  let slack ← (grid.spend zone.slack (grid.everywhere \ grid.mask spared)).mapError
    fun _ => "a reply has no answer"
  pure { zone with slack }

/-- Whether a symmetry of the position takes each of these replies to one that is not among them. -/
def areMirrors (mirrored : List Nat) : Bool :=
  let view := position.stones.view
  let keeping := symmetries.get.filter fun it =>
    (List.range grid.area).all fun cell => view cell = view (it.image cell)
  mirrored.all fun cell => keeping.any (·.image cell ∉ mirrored)

def replies (replies : Replies) : Checked Zone := do
  let pass ← grid.answer lemmas position replies.pass
  let unlisted ← grid.allowUnlisted position (replies.listed.map (·.1)) pass
  let barred ← grid.barWins position
  let mirrored := replies.cellsWith .mirror
  require (mirrored = [] ∨ grid.areMirrors symmetries position mirrored) "a reply mirrors no other"
  let listed ← grid.listed lemmas position replies.listed
  pure ((unlisted.meet listed).meet barred)

variable {grid symmetries lemmas position} {cited : View → Prop} {zone : Zone} {view : View}

theorem lemmaAt_mem {back lemma} (found : lemmaAt lemmas back = .ok lemma) : lemma ∈ lemmas := by
  simp only [lemmaAt, bind_ok, orFail_ok, exists_unit] at found
  exact Array.mem_of_getElem? found.2

theorem answer_sound {answer} (sound : ∀ lemma ∈ lemmas, grid.IsSound cited lemma)
    (valid : grid.IsValid position) (checked : grid.answer lemmas position answer = .ok zone) :
    grid.Throughout position.pairs position.stones zone (grid.Attack cited) := by
  cases answer with
  | fours => exact fours_sound valid checked
  | lemma =>
    have ⟨lemma, found, used⟩ := bind_ok.1 checked
    exact use_sound (sound _ (lemmaAt_mem found))
      (fun cell member => (valid.marked cell member).2.1) used
  | _ => cases checked

theorem listed_mem {list cell answer} (checked : grid.listed lemmas position list = .ok zone)
    (allows : grid.Allows position.pairs position.stones zone view)
    (member : (cell, answer) ∈ list) :
    ∃ own, grid.reply lemmas position cell answer = .ok own ∧
      grid.Allows position.pairs position.stones own view := by
  induction list generalizing zone with
  | nil => cases member
  | cons first rest ih =>
    simp only [listed, bind_ok, pure_ok] at checked
    obtain ⟨own, isOwn, others, later, rfl⟩ := checked
    rcases List.mem_cons.1 member with rfl | member
    · exact ⟨own, isOwn, allows.left⟩
    · exact ih later allows.right member

/-- The zone of a reply that is mirrored or cited allows only the position itself. -/
theorem reply_exact {cell answer} (checked : grid.reply lemmas position cell answer = .ok zone)
    (allows : grid.Allows position.pairs position.stones zone view)
    (kind : answer = .mirror ∨ answer = .cited) :
    (∀ cell, cell ∉ position.pairs.cells) ∧
      ∀ cell < grid.area, view cell = position.stones.view cell := by
  obtain ⟨noPairs, rfl⟩ : position.pairs.list = [] ∧ .fixing grid.cells = zone := by
    rcases kind with rfl | rfl <;> simpa [reply] using checked
  have unpaired (cell) : cell ∉ position.pairs.cells := by simp [Pairs.mem_cells, noPairs]
  exact ⟨unpaired, fun cell within => allows.fixed cell (mem_cells.2 within) (unpaired cell)⟩

theorem reply_sound {cell answer} (sound : ∀ lemma ∈ lemmas, grid.IsSound cited lemma)
    (valid : grid.IsValid position) (checked : grid.reply lemmas position cell answer = .ok zone)
    (allows : grid.Allows position.pairs position.stones zone view)
    (empty : view cell = .empty) (unpaired : cell ∉ position.pairs.cells)
    (noMirror : answer ≠ .mirror)
    (isCited : answer = .cited → cited (position.stones.putFoe cell).view) :
    grid.Answered cited (view.put cell .foe) := by
  cases answer with
  | foul => cases checked
  | mirror => contradiction
  | cited =>
    have := (reply_exact checked allows (.inr rfl)).2
    exact .of_cited (isCited rfl) (by have := allows.own cell; grind)
  | fours line =>
    exact (answer_sound (answer := .fours line) sound valid.putFoe checked _
      (allows.putFoe unpaired empty)).answered
  | lemma back =>
    exact (answer_sound (answer := .lemma back) sound (valid.putFoe (cell := cell)) checked _
      (allows.putFoe unpaired empty)).answered

/-- The pass's zone allows the position, and each one after a reply that is not listed. -/
theorem allowUnlisted_sound {listed pass}
    (checked : grid.allowUnlisted position listed pass = .ok zone)
    (allows : grid.Allows position.pairs position.stones zone view) :
    grid.Allows position.pairs position.stones pass view ∧
      ∀ cell < grid.area, view cell = .empty → cell ∉ position.pairs.cells → cell ∉ listed →
        grid.Allows position.pairs position.stones pass (view.put cell .foe) := by
  simp only [allowUnlisted, bind_ok, require_ok, pure_ok, mapError_ok, exists_unit] at checked
  obtain ⟨-, unfixed, slack, spent, rfl⟩ := checked
  refine ⟨{ allows with slack := fun n w has => allows.slack n w (has.spent spent).1 }, ?_⟩
  intro cell within empty unpaired unlisted
  have notOwn : cell ∉ position.stones.own := by have := allows.own cell; grind
  refine ⟨allows.put_split unpaired, by have := allows.own; grind, fun other fixed => ?_, ?_⟩
  · have := allows.fixed other; have := Cells.same unfixed other; grind
  intro n w has unentered
  have ⟨kept, lowered⟩ := has.spent spent
  by_cases isExtra : cell ∈ (grid.window w).cells ∧ cell ∉ position.stones.foe
  · have ⟨_, less⟩ := lowered <| has_sdiff.2 ⟨has_everywhere.2 has.small, fun spared => by
      have := List.all_eq_true.1 (List.mem_filter.1 (has_mask.1 spared).2.2).2 cell
      grind⟩
    have few := allows.slack _ w less (by grind)
    have gain : grid.extra position.stones (view.put cell .foe) w ≤
        grid.extra position.stones view w + _ :=
      List.countP_le_succ (shape has.2.1).1 cell (by grind)
    grind
  · exact Nat.le_trans (List.countP_mono_left (by grind)) (allows.slack n w kept (by grind))

theorem mirror_sound {mirrored cell} (mirrors : grid.areMirrors symmetries position mirrored)
    (member : cell ∈ mirrored) (within : cell < grid.area) (empty : view cell = .empty)
    (same : ∀ cell < grid.area, view cell = position.stones.view cell)
    (others : ∀ cell < grid.area, view cell = .empty → cell ∉ mirrored →
      grid.Answered cited (view.put cell .foe)) : grid.Answered cited (view.put cell .foe) := by
  simp only [areMirrors, List.all_eq_true, List.any_eq_true, List.mem_filter, List.mem_range,
    decide_eq_true_eq] at mirrors
  have ⟨symmetry, ⟨_, keeps⟩, original⟩ := mirrors cell member
  have maps := @maps_cell grid _ _ (maps := symmetry.both.1)
  have keeps (cell) (within : cell < grid.area) : view (symmetry.image cell) = view cell := by
    rw [same _ within, same _ (maps _ within).1, ← keeps _ within]
  have alsoEmpty := (keeps cell within).trans empty
  intro assumed
  refine (others _ (maps _ within).1 alsoEmpty original ?_).mirror symmetry (by grind)
  rwa [unowned_put_foe ‹_›] at assumed ⊢

theorem replies_sound {replies} (sound : ∀ lemma ∈ lemmas, grid.IsSound cited lemma)
    (areCited : ∀ cell ∈ replies.cellsWith .cited, cited (position.stones.putFoe cell).view)
    (checked : grid.replies symmetries lemmas position replies = .ok zone)
    (valid : grid.IsValid position) :
    grid.Throughout position.pairs position.stones zone (grid.Defence cited) := by
  simp only [Grid.replies, bind_ok, require_ok, pure_ok, exists_unit] at checked
  obtain ⟨pass, passes, unlisted, makesRoom, barred, bars, mirrors, listed, lists, rfl⟩ := checked
  have mem_cellsWith {cell answer} :
      cell ∈ replies.cellsWith answer ↔ (cell, answer) ∈ replies.listed := by
    simp [Replies.cellsWith]
  refine .replies valid bars fun view allows => ?_
  have wins := answer_sound sound valid passes
  have ⟨allowsPass, allowsOthers⟩ := allowUnlisted_sound makesRoom allows.left
  have unmirrored (cell) (within : cell < grid.area) (empty : view cell = .empty)
      (unpaired : cell ∉ position.pairs.cells) (noMirror : cell ∉ replies.cellsWith .mirror) :
      grid.Answered cited (view.put cell .foe) := by
    by_cases isListed : cell ∈ replies.listed.map (·.1)
    · obtain ⟨⟨cell, answer⟩, member, rfl⟩ := List.mem_map.1 isListed
      have ⟨_, checked, allows⟩ := listed_mem lists allows.right member
      exact reply_sound sound valid checked allows empty unpaired (by grind) (by grind)
    · exact (wins _ (allowsOthers cell within empty unpaired isListed)).answered
  refine ⟨wins view allowsPass, fun cell within empty unpaired => ?_⟩
  by_cases isMirror : cell ∈ replies.cellsWith .mirror
  · have ⟨_, checked, allows⟩ := listed_mem lists allows.right (mem_cellsWith.1 isMirror)
    have ⟨noPairs, same⟩ := reply_exact checked allows (.inl rfl)
    exact mirror_sound (mirrors.resolve_left (List.ne_nil_of_mem isMirror)) isMirror within empty
      same fun cell within empty => unmirrored cell within empty (noPairs cell)
  · exact unmirrored cell within empty unpaired isMirror

end Grid
