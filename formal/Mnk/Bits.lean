/-! Sets of a few thousand small numbers, as the bits of one large number. -/

structure Bits where
  number : Nat
  deriving DecidableEq

namespace Bits

instance : Membership Nat Bits := ⟨fun set member => set.number.testBit member⟩
instance {member : Nat} {set : Bits} : Decidable (member ∈ set) :=
  inferInstanceAs (Decidable (_ = true))
instance : EmptyCollection Bits := ⟨⟨0⟩⟩
instance : Inter Bits := ⟨fun a b => ⟨a.number &&& b.number⟩⟩

-- Each operation copies a large number, and an empty set is common.
instance : Union Bits :=
  ⟨fun a b => if a.number = 0 then b else if b.number = 0 then a else ⟨a.number ||| b.number⟩⟩
instance : SDiff Bits :=
  ⟨fun a b => if b.number = 0 then a else ⟨a.number ^^^ (a.number &&& b.number)⟩⟩

def only (member : Nat) : Bits := ⟨1 <<< member⟩

/-- The members of one set that the other lacks. -/
def differing (a b : Bits) : Bits := ⟨a.number ^^^ b.number⟩

/-- Takes `amount` from each member, and drops those that are too small. -/
def lower (set : Bits) (amount : Nat) : Bits := ⟨set.number >>> amount⟩

def ofList (members : List Nat) : Bits := members.foldr (only · ∪ ·) ∅

/-- From the greatest down. -/
def toList (set : Bits) : List Nat := below (set.number.log2 + 1) set
where
  below : Nat → Bits → List Nat
    | 0, _ => []
    | bound + 1, set =>
      let top := set.number.log2
      if set = ∅ then [] else top :: below bound (set.differing (only top))

variable {a b : Bits} {n : Nat}

theorem mem_def : n ∈ a ↔ a.number.testBit n := .rfl

@[simp, grind .] theorem not_mem_empty : n ∉ (∅ : Bits) := by
  simp [mem_def, EmptyCollection.emptyCollection]

@[simp, grind =] theorem mem_union : n ∈ a ∪ b ↔ n ∈ a ∨ n ∈ b := by
  simp only [mem_def, Union.union]
  grind

@[simp, grind =] theorem mem_inter : n ∈ a ∩ b ↔ n ∈ a ∧ n ∈ b := by simp [mem_def, Inter.inter]

@[simp, grind =] theorem mem_sdiff : n ∈ a \ b ↔ n ∈ a ∧ n ∉ b := by
  simp only [mem_def, SDiff.sdiff]
  grind

@[simp, grind =] theorem mem_only {m} : n ∈ only m ↔ n = m := by
  simp [mem_def, only, Nat.one_shiftLeft, Nat.testBit_two_pow, eq_comm (a := m)]

@[simp, grind =] theorem mem_differing : n ∈ a.differing b ↔ ¬(n ∈ a ↔ n ∈ b) := by
  simp [mem_def, differing]

@[simp, grind =] theorem mem_lower {amount} : n ∈ a.lower amount ↔ amount + n ∈ a := by
  simp [mem_def, lower]

@[simp, grind =] theorem mem_ofList {members} : n ∈ ofList members ↔ n ∈ members := by
  induction members <;> simp_all [ofList]

theorem le_log2 (member : n ∈ a) : n ≤ a.number.log2 := by
  have large := Nat.ge_two_pow_of_testBit member
  have := Nat.two_pow_pos n
  exact (Nat.le_log2 (by omega)).2 large

theorem mem_below {bound} (small : ∀ n ∈ a, n < bound) : n ∈ toList.below bound a ↔ n ∈ a := by
  fun_induction toList.below bound a with
  | case1 | case2 => grind
  | case3 bound a top nonempty ih =>
    have : top ∈ a := Nat.testBit_log2 fun zero => nonempty (congrArg Bits.mk zero)
    have := @le_log2 a
    grind

@[simp, grind =] theorem mem_toList : n ∈ a.toList ↔ n ∈ a :=
  mem_below fun _ member => Nat.lt_succ_of_le (le_log2 member)

end Bits
