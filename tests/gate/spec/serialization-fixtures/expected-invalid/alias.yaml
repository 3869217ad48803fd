first: &shared 1
second: *shared
