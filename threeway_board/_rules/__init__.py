"""What every scenario shares: actions, the referee that plays them, and questions about a game."""
