import Mnk.Grid

/-!
A mirror image of a won position is won. That a turn or a flip keeps the windows is not proved here
once and for all: the checker tests it for the board at hand.
-/

namespace Grid
variable (grid : Grid)

def sets (window : Window) (image : Nat → Nat) : Cells × Cells :=
  (.ofList (window.cells.map image), .ofList (window.ends.map image))

/-- Whether `image` takes cells to cells and windows to windows, and `back` undoes it. -/
def maps (image back : Nat → Nat) : Bool :=
  let all := grid.rules.windows.map (sets · id)
  (List.range grid.area).all (fun cell => image cell < grid.area ∧ back (image cell) = cell) &&
    grid.rules.windows.all fun window => all.contains (sets window image)

structure Symmetry where
  image : Nat → Nat
  back : Nat → Nat
  both : grid.maps image back ∧ grid.maps back image

def symmetries : List grid.Symmetry :=
  let { rows, cols, .. } := grid.rules
  let upsideDown (cell : Nat) := (rows - 1 - cell / cols) * cols + cell % cols
  let leftRight (cell : Nat) := cell / cols * cols + (cols - 1 - cell % cols)
  let transposed (cell : Nat) := cell % cols * cols + cell / cols
  [id, upsideDown, leftRight, upsideDown ∘ leftRight].flatMap fun flip =>
    (if rows = cols then [id, transposed] else [id]).filterMap fun turn =>
      if both : _ then some ⟨flip ∘ turn, turn ∘ flip, both⟩ else none

def Symmetry.identity : grid.Symmetry :=
  ⟨id, id, by simpa [maps] using fun window member => ⟨window, member, rfl⟩⟩

variable {grid} {board mirrored : Board}

theorem maps_cell {image back cell} (maps : grid.maps image back) (within : cell < grid.area) :
    image cell < grid.area ∧ back (image cell) = cell := by
  grind [Grid.maps]

theorem maps_line {image back player} (maps : grid.maps image back)
    (same : ∀ cell < grid.area, mirrored cell = board (image cell))
    (line : HasLine grid.rules mirrored player) : HasLine grid.rules board player := by
  rw [Rules.hasLine_iff grid.positive] at line ⊢
  have ⟨window, member, isLine⟩ := line
  have ⟨other, otherMember, equal⟩ :
      ∃ other ∈ grid.rules.windows, sets other id = sets window image := by
    simp only [Grid.maps, Bool.and_eq_true, List.all_eq_true] at maps
    simpa using maps.2 window member
  have sameCells := Cells.same (congrArg (·.1) equal)
  have sameEnds := Cells.same (congrArg (·.2) equal)
  simp only [sets, Cells.mem_ofList, List.map_id, List.mem_map] at sameCells sameEnds
  have inside := (Rules.windows_shape member).2.2
  exact ⟨other, otherMember, by grind [Window.IsLine]⟩

theorem Symmetry.hasLine (symmetry : grid.Symmetry) {player}
    (same : ∀ cell < grid.area, mirrored cell = board (symmetry.image cell)) :
    HasLine grid.rules mirrored player ↔ HasLine grid.rules board player :=
  ⟨maps_line symmetry.both.1 same,
    maps_line symmetry.both.2 fun cell within => by have := maps_cell symmetry.both.2 within; grind⟩

theorem Symmetry.forcesWin (symmetry : grid.Symmetry) {hero mover}
    (wins : ForcesWin grid.rules hero board mover)
    (same : ∀ cell < grid.area, mirrored cell = board (symmetry.image cell)) :
    ForcesWin grid.rules hero mirrored mover := by
  have forth := @maps_cell grid _ _ (maps := symmetry.both.1)
  have back := @maps_cell grid _ _ (maps := symmetry.both.2)
  induction wins generalizing mirrored with
  | line notLost won =>
    exact .line (mt (symmetry.hasLine same).1 notLost) ((symmetry.hasLine same).2 won)
  | @move _ cell notLost legal _ ih =>
    refine .move (cell := symmetry.back cell) (mt (symmetry.hasLine same).1 notLost) ?_ (ih ?_)
    all_goals grind [IsMove, Board.put]
  | replies notLost room _ ih =>
    have ⟨cell, legal⟩ := room
    refine .replies (mt (symmetry.hasLine same).1 notLost) ⟨symmetry.back cell, ?_⟩
      fun reply legal => ih (symmetry.image reply) ?_ ?_
    all_goals grind [IsMove, Board.put]

end Grid
