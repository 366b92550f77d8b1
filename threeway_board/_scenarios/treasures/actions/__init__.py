"""Everything that can happen only in this scenario."""

from threeway_board._scenarios.treasures.actions import course, planning, regiments

ACTIONS = *course.ACTIONS, *planning.ACTIONS, *regiments.ACTIONS
