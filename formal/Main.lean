import Mnk.Check

/-- Prints the claim of a proof that holds. The result is the exit status. -/
def report (path : String) : IO UInt32 := do
  try
    match check (← IO.FS.readBinFile path) with
    | .ok claim =>
      IO.print s!"{path}: proved\n{claim.text}"
      pure 0
    | .error cause =>
      IO.println s!"{path}: refused: {cause}"
      pure 1
  catch error =>
    let cause := (toString error).takeWhile (· ∉ ['(', '\n'])
    IO.eprintln s!"{path}: cannot be read: {cause}"
    pure 2

def main (paths : List String) : IO UInt32 := do
  if paths.isEmpty ∨ paths.any (·.startsWith "-") then
    IO.eprintln "usage: mnk-check FILE..."
    IO.eprintln "Checks proofs of wins, as `mnk solve --proof FILE` writes them."
    return 2
  paths.foldlM (fun worst path => max worst <$> report path) 0
