task: swim
