CREATE TABLE `candidates` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`bankId` text NOT NULL,
	`source` text NOT NULL,
	`target` text NOT NULL,
	`frequency` integer NOT NULL,
	`q` real NOT NULL,
	`dice` real NOT NULL,
	`draw` integer NOT NULL,
	`sourceForms` text NOT NULL,
	`targetForms` text NOT NULL,
	`examples` text NOT NULL,
	`verdict` text,
	`editedSource` text,
	`editedTarget` text,
	`synonymOf` text,
	`preferredAt` integer,
	FOREIGN KEY (`bankId`) REFERENCES `term_banks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `candidates_pair` ON `candidates` (`bankId`,`source`,`target`);--> statement-breakpoint
CREATE INDEX `candidates_q` ON `candidates` (`bankId`,`q`);--> statement-breakpoint
CREATE INDEX `candidates_draw` ON `candidates` (`bankId`,`draw`);--> statement-breakpoint
CREATE INDEX `candidates_verdict` ON `candidates` (`bankId`,`verdict`,`draw`);--> statement-breakpoint
CREATE TABLE `term_banks` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`slug` text NOT NULL,
	`sourceLang` text NOT NULL,
	`targetLang` text NOT NULL,
	`seed` text NOT NULL,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `term_banks_slug` ON `term_banks` (`taskId`,`slug`);