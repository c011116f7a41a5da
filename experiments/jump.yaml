task: jump
