task: follow-land
