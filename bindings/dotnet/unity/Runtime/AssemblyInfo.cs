[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Rulesmith.Editor")]
