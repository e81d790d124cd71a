/-! A check that can fail, and what its success tells. -/

/-- The error is the cause. -/
abbrev Checked := Except String

@[inline]
def require (condition : Prop) [Decidable condition] (cause : String) : Checked Unit :=
  if condition then .ok () else .error cause

@[inline]
def Option.orFail {α} (value : Option α) (cause : String) : Checked α :=
  match value with
  | some value => .ok value
  | none => .error cause

variable {α β : Type}

@[simp]
theorem require_ok {condition : Prop} [Decidable condition] {cause done} :
    require condition cause = .ok done ↔ condition := by
  simp [require]

@[simp]
theorem orFail_ok {value : Option α} {cause result} :
    value.orFail cause = .ok result ↔ value = some result := by
  cases value <;> simp [Option.orFail]

@[simp]
theorem bind_ok {first : Checked α} {next : α → Checked β} {result} :
    first >>= next = .ok result ↔ ∃ value, first = .ok value ∧ next value = .ok result := by
  cases first <;> simp [bind, Except.bind]

@[simp]
theorem map_ok {first : Checked α} {change : α → β} {result} :
    change <$> first = .ok result ↔ ∃ value, first = .ok value ∧ change value = result := by
  cases first <;> simp [Functor.map, Except.map]

@[simp]
theorem pure_ok {value result : α} : (pure value : Checked α) = .ok result ↔ value = result := by
  simp [pure, Except.pure]

@[simp]
theorem throw_ok {cause} {result : α} : (throw cause : Checked α) ≠ .ok result := nofun

@[simp]
theorem mapError_ok {first : Checked α} {change : String → String} {result} :
    first.mapError change = .ok result ↔ first = .ok result := by
  cases first <;> simp [Except.mapError]

@[simp]
theorem exists_unit {property : Unit → Prop} : (∃ done, property done) ↔ property () :=
  ⟨fun ⟨_, holds⟩ => holds, fun holds => ⟨(), holds⟩⟩
