/-!
Sets of cells, as chains of machine words. For so few members they are quicker than large numbers.
-/

/-- The last word is never 0, so that equal sets look the same. Nothing that is proved rests on
that. -/
inductive Cells where
  | nil
  | word (bits : UInt64) (rest : Cells)
  deriving DecidableEq, Hashable

namespace Cells

@[inline] def bit (bits : UInt64) (place : Nat) : Bool := 1 &&& (bits >>> place.toUInt64) != 0

def has : Cells → Nat → Bool
  | nil, _ => false
  | word bits rest, cell => if cell < 64 then bit bits cell else rest.has (cell - 64)

@[inline] def trimmed (bits : UInt64) : Cells → Cells
  | nil => if bits = 0 then nil else word bits nil
  | rest => word bits rest

/-- Where one chain ends, the flags say whether the rest of the other is kept. -/
@[specialize] def zip (join : UInt64 → UInt64 → UInt64) (keepsLeft keepsRight : Bool) :
    Cells → Cells → Cells
  | nil, right => if keepsRight then right else nil
  | left, nil => if keepsLeft then left else nil
  | word a left, word b right => trimmed (join a b) (zip join keepsLeft keepsRight left right)

instance : Membership Nat Cells := ⟨fun set cell => set.has cell⟩
instance {cell : Nat} {set : Cells} : Decidable (cell ∈ set) :=
  inferInstanceAs (Decidable (_ = true))
instance : EmptyCollection Cells := ⟨nil⟩
instance : Union Cells := ⟨zip (· ||| ·) true true⟩
instance : Inter Cells := ⟨zip (· &&& ·) false false⟩
instance : SDiff Cells := ⟨zip (fun a b => a ^^^ (a &&& b)) true false⟩

def only (cell : Nat) : Cells :=
  if cell < 64 then word (1 <<< cell.toUInt64) nil else word 0 (only (cell - 64))

def ofList (cells : List Nat) : Cells := cells.foldr (only · ∪ ·) ∅

def toList : Cells → List Nat
  | nil => []
  | word bits rest =>
    (if bits = 0 then [] else (List.range 64).filter (bit bits)) ++ rest.toList.map (· + 64)

variable {a b : Cells} {cell : Nat}

theorem mem_def : cell ∈ a ↔ a.has cell := .rfl

theorem bit_eq {bits} (small : cell < 64) : bit bits cell = bits.toNat.testBit cell := by
  rw [Bool.eq_iff_iff]
  simp [bit, Nat.testBit, ← UInt64.toNat_inj, Nat.mod_eq_of_lt small]

theorem has_word {bits} :
    (word bits a).has cell = if cell < 64 then bits.toNat.testBit cell else a.has (cell - 64) := by
  simp +contextual [has, bit_eq]

theorem has_trimmed {bits} : (trimmed bits a).has cell = (word bits a).has cell := by
  unfold trimmed
  split
  · split <;> simp_all [has_word, has.eq_1]
  · rfl

theorem has_zip {join} (rule : Bool → Bool → Bool) (neither : rule false false = false)
    (joins : ∀ x y n, (join x y).toNat.testBit n = rule (x.toNat.testBit n) (y.toNat.testBit n)) :
    (zip join (rule true false) (rule false true) a b).has cell = rule (a.has cell)
    (b.has cell) := by
  fun_induction zip join (rule true false) (rule false true) a b generalizing cell with
  | case5 => simp only [has_trimmed, has_word]; grind
  | case1 set | case2 set | case3 set | case4 set => cases member : set.has cell <;>
    simp_all [has.eq_1]

@[simp, grind .] theorem not_mem_empty : cell ∉ (∅ : Cells) := nofun

@[simp, grind =] theorem mem_union : cell ∈ a ∪ b ↔ cell ∈ a ∨ cell ∈ b :=
  (Bool.eq_iff_iff.1 (has_zip or rfl (by simp))).trans (by simp [mem_def])

@[simp, grind =] theorem mem_inter : cell ∈ a ∩ b ↔ cell ∈ a ∧ cell ∈ b :=
  (Bool.eq_iff_iff.1 (has_zip and rfl (by simp))).trans (by simp [mem_def])

@[simp, grind =] theorem mem_sdiff : cell ∈ a \ b ↔ cell ∈ a ∧ cell ∉ b :=
  (Bool.eq_iff_iff.1 (has_zip (fun x y => x ^^ (x && y)) rfl (by simp))).trans (by grind [mem_def])

@[simp, grind =] theorem mem_only {other} : cell ∈ only other ↔ cell = other := by
  fun_induction only other generalizing cell with
  | case1 other small =>
    have power : (1 <<< other.toUInt64 : UInt64).toNat = 2 ^ other := by
      simp [Nat.one_shiftLeft, Nat.mod_eq_of_lt small, Nat.pow_lt_pow_right Nat.one_lt_two small]
    simp only [mem_def, has_word, power, Nat.testBit_two_pow, has.eq_1]
    grind
  | case2 other _ ih => have := @ih (cell - 64); simp [mem_def, has_word] at *; grind

@[simp, grind =] theorem mem_ofList {cells} : cell ∈ ofList cells ↔ cell ∈ cells := by
  induction cells <;> simp_all [ofList]

@[simp, grind =] theorem mem_toList : cell ∈ a.toList ↔ cell ∈ a := by
  induction a generalizing cell with
  | nil => simp [toList, mem_def, has]
  | word bits rest ih =>
    have zero : cell < 64 → bit 0 cell = false := by simp +contextual [bit_eq]
    have later : cell ∈ rest.toList.map (· + 64) ↔ 64 ≤ cell ∧ cell - 64 ∈ rest := by
      simp only [List.mem_map, ih]
      exact ⟨by grind, fun ⟨_, member⟩ => ⟨_, member, by omega⟩⟩
    simp only [toList, List.mem_append, later, mem_def, has]
    grind

theorem same (equal : a = b) (cell : Nat) : cell ∈ a ↔ cell ∈ b := equal ▸ .rfl

end Cells
