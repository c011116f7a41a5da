task: walk
