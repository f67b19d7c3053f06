"""E-mail, through Django's mail and the operator's server."""

from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from combat.by_post.delivery import Delivery, cause_of, tls


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def send(address: str, subject: str, text: str, stop_link: str) -> Delivery:
    """`stop_link` is empty where the player could not open it."""
    if not is_set_up():
        return Delivery("refused", "This server no longer sends e-mail.")
    headers = {"Auto-Submitted": "auto-generated"}
    if stop_link:
        # RFC 8058: a mail program's own Unsubscribe button posts to this.
        headers["List-Unsubscribe"] = f"<{stop_link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    way = stop_link or "ask your Storyteller, or use Standing orders when you are next at the table."
    body = f"{text}\n\n-- \nStop these e-mails: {way}\n"
    server = get_connection(timeout=settings.SEND_SECONDS)
    server.ssl_context = tls()
    try:
        EmailMessage(" ".join(subject.split()), body, to=[address], headers=headers, connection=server).send()
    except SMTPRecipientsRefused as error:
        return _refusal(next(iter(error.recipients.values()))[0], "the address")
    except SMTPResponseException as error:
        return _refusal(error.smtp_code, "the message")
    except OSError as error:  # First, since a certificate's error is a ValueError too.
        return Delivery("later", f"The mail server {cause_of(error)}.")
    except ValueError:
        return Delivery("refused", "The sender’s or the player’s address cannot be written in an e-mail.")
    return Delivery("sent")


def _refusal(code: int, what: str) -> Delivery:
    # The server's own words are left out, since they repeat the address.
    if code < 500:
        return Delivery("later", f"The mail server asked us to try later (error {code}).")
    if code in (530, 534, 535):
        return Delivery("later", f"The mail server refused this server’s name or password (error {code}).")
    return Delivery("refused", f"The mail server refused {what} (error {code}).")
