import Lean
import Mnk.Check

/-! A test that runs with the build. It fails if the theorem rests on more than it should. -/

open Lean

/-- Each of these ways lets compiled code differ from the definition that a proof is about. -/
def isUnproved (env : Environment) (name : Name) (info : ConstantInfo) : Bool :=
  info matches .axiomInfo _ | .opaqueInfo _ || isExtern env name ||
    (Compiler.getImplementedBy? env name).isSome

run_meta do
  let axioms ← collectAxioms ``check_sound
  logInfo m!"check_sound rests on the axioms {axioms}"
  unless axioms.all [``propext, ``Classical.choice, ``Quot.sound].contains do
    throwError "only Lean's three axioms are allowed"

  let env ← getEnv
  for (module, data) in env.header.moduleNames.zip env.header.moduleData do
    if (`Mnk).isPrefixOf module then
      for info in data.constants do
        if isUnproved env info.name info then
          throwError "{info.name} is an axiom, is partial, or has other code than its definition"
