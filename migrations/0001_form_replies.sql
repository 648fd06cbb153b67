CREATE TABLE `form_replies` (
	`key` text PRIMARY KEY NOT NULL,
	`reply` text,
	`expiresAt` integer NOT NULL
);
