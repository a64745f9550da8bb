// FLAGS: -show
