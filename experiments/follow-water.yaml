task: follow-water
