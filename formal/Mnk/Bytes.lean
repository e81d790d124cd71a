import Mnk.Checked
import Mnk.Claim
import Mnk.Record

/-!
Reads the bytes of a proof. The theorem holds whatever these functions return: each record is
checked, and the claim is compared with the header.
-/

/-- Its state is the offset of the next byte. -/
abbrev Reader := ReaderT ByteArray (EStateM String Nat)

namespace Reader

@[inline]
def byte : Reader Nat := fun bytes offset =>
  if within : offset < bytes.size then .ok bytes[offset].toNat (offset + 1)
  else .error "the proof is cut short" offset

/-- So many bytes, the lowest first. -/
def little : Nat → Reader Nat
  | 0 => pure 0
  | length + 1 => do pure ((← byte) + 256 * (← little length))

def number : Reader Nat := do
  let first ← byte
  if first < 240 then pure first else pure (240 + (first - 240) * 256 + (← byte))

@[specialize]
def times {α} (item : Reader α) : Nat → Reader (List α)
  | 0 => pure []
  | count + 1 => do pure ((← item) :: (← times item count))

variable (area : Nat)

def cell : Reader Nat := do
  let cell ← number
  if cell < area then pure cell else throw s!"there is no cell {cell}"

def cells : Reader (List Nat) := do times (cell area) (← number)

def pair : Reader Pair := do
  let pair := (← cell area, ← cell area)
  if pair.1 < pair.2 then pure pair else throw "a pair is out of order"

def answer : Reader Answer := do
  match ← byte with
  | 1 => pure .foul
  | 2 => pure .mirror
  | 3 => pure .cited
  | 4 => .fours <$> cells area
  | 5 => .lemma <$> little 2
  | 6 => .lemma <$> little 3
  | byte =>
    if byte < 32 then throw s!"{byte} is not an answer"
    else if byte < 64 then .fours <$> times (cell area) (byte - 32)
    else pure (.lemma (byte - 64))

def replies : Reader Replies := do
  let pass ← answer area
  let reply := do pure (← cell area, ← answer area)
  pure { pass, listed := ← times reply (← number) }

def record (mostPairs : Nat) : Reader (Changes × Record) := do
  let changes := { emptied := ← cells area, x := ← cells area, o := ← cells area }
  match ← byte with
  | 1 => pure (changes, .lemma [] (← cell area) (← replies area))
  | 2 => pure (changes, .won (← answer area))
  | 3 => pure (changes, .lost (← replies area))
  | byte =>
    if byte < 4 ∨ 3 + mostPairs < byte then throw s!"{byte} is not a record of this version"
    pure (changes, .lemma (← times (pair area) (byte - 3)) (← cell area) (← replies area))

/-- FNV-1a. It finds damage, and truth does not rest on it. -/
def checksum (bytes : ByteArray) (length : Nat) : UInt32 :=
  bytes.foldl (fun hash byte => (hash ^^^ byte.toUInt32) * 0x01000193) 0x811c9dc5 0 length

/-- Each part with its offset, up to the checksum. -/
def parts : Reader (Array (Nat × ByteArray)) := do
  let bytes ← read
  let mut parts := #[]
  for _ in [0:bytes.size] do
    let length ← little 4
    if length = 0 then break
    let start ← get
    parts := parts.push (start, bytes.extract start (start + length))
    set (start + length)
  let length ← get
  if (← little 4) ≠ (checksum bytes length).toNat ∨ length + 4 ≠ bytes.size then
    throw "the checksum does not match, so the file was cut or altered"
  pure parts

def line : Reader String := do
  let mut line := ""
  for _ in [0:2000] do
    let char := Char.ofNat (← byte)
    if char = '\n' then break
    line := line.push char
  pure line

def player : String → Option Player
  | "X" => some .x
  | "O" => some .o
  | _ => none

/-- The first line with its end, and the claim. -/
def header : Reader (String × Claim) := do
  let format ← tryCatch line fun _ => pure ""
  if !format.startsWith "mnk-proof " then throw "this is not an mnk proof"
  if format ∉ ["mnk-proof 2", "mnk-proof 4"] then
    throw "this checker takes only versions 2 and 4 of the format; `mnk verify` takes all"
  let ([game, rule, board, mover], [winner, "wins"]) := ((← line).splitOn " ", (← line).splitOn " ")
    | throw "the header claims no win in a game that goes on"
  if rule ∉ ["free", "exact"] then throw "this checker takes only the rules free and exact"
  let ([some rows, some cols, some k], some mover, some winner) :=
      ((game.splitOn ",").map String.toNat?, player mover, player winner)
    | throw "the header has no valid game and players"
  if [rows, cols, k].any (32 < ·) then throw "M, N and K are at most 32"
  if rule = "exact" ∧ k < 2 then throw "the exact rule needs K of 2 or more"
  let stones := (board.toList.filter (· ≠ '/')).toArray.map (player ·.toString)
  let rules := { rows, cols, k, isExact := rule = "exact" }
  pure (format ++ "\n", { rules, board := fun cell => stones[cell]?.join, mover, winner })

/-- What is read from an offset on, and the offset after it. -/
@[inline]
def readAt {α} (reader : Reader α) (bytes : ByteArray) (offset : Nat) : Checked (α × Nat) :=
  match reader bytes offset with
  | .ok value offset => .ok (value, offset)
  | .error cause _ => .error cause

end Reader
