import Mnk.Counting
import Mnk.Symmetry

/-!
What the checker shows of a position, as the hero sees it, and the steps of play that show it.

A proof may *cite* a position that it proves elsewhere. So each goal assumes the cited positions
that have more of the hero's stones, and `first_of_cited` takes that assumption away at the end.
-/

inductive Mark where
  | empty
  | own
  | foe
  deriving DecidableEq

abbrev View := Nat → Mark

@[grind] def View.put (view : View) (cell : Nat) (mark : Mark) : View :=
  fun other => if other = cell then mark else view other

def Mark.stone (hero : Player) : Mark → Option Player
  | .empty => none
  | .own => hero
  | .foe => hero.opponent

def View.board (view : View) (hero : Player) : Board := fun cell => (view cell).stone hero

namespace Grid
variable (grid : Grid) (cited : View → Prop) (view : View)

def Line (mark : Mark) : Prop := ∃ w < grid.count, (grid.window w).IsLine (view · = mark)

/-- The hero wins by moving first, or second, unless the game is lost already. -/
def First : Prop := ∀ hero, ¬grid.Line view .foe → ForcesWin grid.rules hero (view.board hero) hero
def Second : Prop :=
  ∀ hero, ¬grid.Line view .foe → ForcesWin grid.rules hero (view.board hero) hero.opponent

/-- How many cells are not the hero's. -/
def unowned : Nat := (List.range grid.area).countP (view · ≠ .own)

def CitedBelow (limit : Nat) : Prop :=
  ∀ view, cited view → grid.unowned view < limit → grid.First view

/-- The goals with the hero to move, with the opponent to move, and after a reply, which may be
cited. -/
def Attack : Prop := grid.CitedBelow cited (grid.unowned view) → grid.First view
def Defence : Prop := grid.CitedBelow cited (grid.unowned view + 1) → grid.Second view
def Answered : Prop := grid.CitedBelow cited (grid.unowned view + 1) → grid.First view

variable {grid cited view} {cell : Nat}

theorem stone_eq {hero : Player} {mark : Mark} : (mark.stone hero = none ↔ mark = .empty) ∧
    (mark.stone hero = some hero ↔ mark = .own) ∧
    (mark.stone hero = some hero.opponent ↔ mark = .foe) := by
  cases hero <;> cases mark <;> decide

theorem hasLine_iff {hero} : (HasLine grid.rules (view.board hero) hero ↔ grid.Line view .own) ∧
    (HasLine grid.rules (view.board hero) hero.opponent ↔ grid.Line view .foe) := by
  simp only [Rules.hasLine_iff grid.positive, mem_windows, View.board, stone_eq, Line]
  grind

theorem isMove_iff {hero} :
    IsMove grid.rules (view.board hero) cell ↔ cell < grid.area ∧ view cell = .empty := by
  simp [IsMove, View.board, stone_eq]

theorem board_put {hero} : (view.board hero).put cell hero = (view.put cell .own).board hero ∧
    (view.board hero).put cell hero.opponent = (view.put cell .foe).board hero := by
  constructor <;> funext other <;> grind [Board.put, View.board, Mark.stone]

theorem unowned_put_foe (empty : view cell = .empty) :
    grid.unowned (view.put cell .foe) = grid.unowned view :=
  List.countP_congr (by grind)

theorem Defence.of_line (line : grid.Line view .own) : grid.Defence cited view :=
  fun _ _ notLost => .line (mt hasLine_iff.2.1 notLost) (hasLine_iff.1.2 line)

theorem Attack.of_move (within : cell < grid.area) (empty : view cell = .empty)
    (next : grid.Defence cited (view.put cell .own)) : grid.Attack cited view := by
  intro assumed hero notLost
  have fewer : grid.unowned (view.put cell .own) < grid.unowned view :=
    List.countP_lt (List.mem_range.2 within) (by grind) (by grind)
  have sameFoes : (view.put cell .own · = .foe) = (view · = .foe) := by grind
  refine .move (mt hasLine_iff.2.1 notLost) (isMove_iff.2 ⟨within, empty⟩) ?_
  rw [board_put.1]
  exact next (fun other isCited _ => assumed other isCited (by omega)) hero
    (by rwa [Line, sameFoes])

theorem Attack.answered (attack : grid.Attack cited view) : grid.Answered cited view :=
  fun assumed => attack fun other isCited _ => assumed other isCited (by omega)

/-- The win after a pass shows that the board is not full. -/
theorem Defence.of_replies (pass : grid.Attack cited view)
    (replies : ∀ cell < grid.area, view cell = .empty →
      ¬grid.Line (view.put cell .foe) .foe ∧ grid.Answered cited (view.put cell .foe)) :
    grid.Defence cited view := by
  intro assumed hero notLost
  have goesOn {board mover} (wins : ForcesWin grid.rules hero board mover) :
      HasLine grid.rules board hero ∨ ∃ cell, IsMove grid.rules board cell := by
    cases wins <;> grind
  rcases goesOn (pass.answered assumed hero notLost) with won | room
  · exact .line (mt hasLine_iff.2.1 notLost) won
  refine .replies (mt hasLine_iff.2.1 notLost) room fun cell legal => ?_
  have ⟨within, empty⟩ := isMove_iff.1 legal
  have ⟨noWin, answered⟩ := replies cell within empty
  rw [board_put.2]
  exact answered (by rwa [unowned_put_foe empty]) hero noWin

theorem First.mirror {mirrored : View} (symmetry : grid.Symmetry) (first : grid.First view)
    (same : ∀ cell < grid.area, mirrored cell = view (symmetry.image cell)) :
    grid.First mirrored := by
  intro hero notLost
  have same : ∀ cell < grid.area,
      mirrored.board hero cell = view.board hero (symmetry.image cell) := by
    grind [View.board]
  refine symmetry.forcesWin (first hero ?_) same
  rwa [← (hasLine_iff (hero := hero)).2, ← symmetry.hasLine same, hasLine_iff.2]

theorem Answered.of_cited {other : View} (isCited : cited other)
    (same : ∀ cell < grid.area, view cell = other cell) : grid.Answered cited view := by
  have : grid.unowned view = grid.unowned other := List.countP_congr (by grind)
  exact fun assumed => (assumed other isCited (by omega)).mirror (.identity grid) same

/-- Nothing rests on itself. -/
theorem first_of_cited (proved : ∀ view, cited view → grid.Attack cited view) (limit : Nat) :
    grid.CitedBelow cited limit := by
  induction limit with
  | zero => nofun
  | succ limit ih =>
    exact fun view isCited _ => proved view isCited fun other isCited _ =>
      ih other isCited (by omega)

end Grid
