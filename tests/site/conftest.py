import pytest
from django.test import Client

from tests.factories import CampaignFactory


@pytest.fixture
def campaign(db):
    return CampaignFactory(name="Roma")


@pytest.fixture
def st(campaign):
    client = Client()
    client.force_login(campaign.owner)
    return client
