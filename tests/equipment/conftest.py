import pytest

from tests.factories import CampaignFactory


@pytest.fixture
def campaign(db):
    return CampaignFactory(name="Roma")


@pytest.fixture
def storyteller(client, campaign):
    client.force_login(campaign.owner)
    return client


@pytest.fixture
def elsewhere(db):
    """Another Storyteller's campaign, with an item that must never be seen."""
    other = CampaignFactory(name="Carthago")
    other.items.create(name="Secret Falcata", dice=3)
    return other
