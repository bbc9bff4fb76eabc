"""Finds the Wikipedia concepts that a text mentions."""

from m3.wikipedia.linking.mention import Mention
from m3.wikipedia.linking.milne_witten import relatedness
from m3.wikipedia.linking.scoring import CONFIDENT, linked
from m3.wikipedia.linking.voting import linked_by_voting

__all__ = ["CONFIDENT", "Mention", "linked", "linked_by_voting", "relatedness"]
