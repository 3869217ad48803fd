uncheckedRequirements:
  - location: sections/01-rules.md#req-manners
    reason: runtime
    note: No document shows it.
