import Mnk.Position

/-! What a proof is made of. `docs/dev/proofs.md` has the meaning of each. -/

inductive Answer where
  | foul
  | mirror
  | cited
  | fours (line : List Nat)
  /-- By how many lemmas have come since that one. -/
  | lemma (back : Nat)
  deriving DecidableEq

structure Replies where
  pass : Answer
  listed : List (Nat × Answer)

def Replies.cellsWith (replies : Replies) (answer : Answer) : List Nat :=
  (replies.listed.filter (·.2 = answer)).map (·.1)

inductive Record where
  | lemma (pairs : List Pair) (move : Nat) (replies : Replies)
  | won (answer : Answer)
  | lost (replies : Replies)

/-- The cells that become empty, X's and O's before a record. -/
structure Changes where
  emptied : List Nat
  x : List Nat
  o : List Nat
